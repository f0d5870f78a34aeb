#include "palette.h"

enum {
    OSC_INDEXED = 4,
    OSC_FOREGROUND = 10,
    OSC_CURSOR = 12,
    OSC_PLUS_RESET = 100,
};

enum {
    SLOT_CUBE = 16,
    SLOT_GREYS = 232,
    SLOT_FOREGROUND = 256,
    SLOT_BACKGROUND,
    SLOT_CURSOR,
    SLOT_COUNT,
};

/* Each viewer has a theme of its own, so programs are told of xterm.js's default one. */
static guint32 default_color(int slot)
{
    static const guint32 tango[SLOT_CUBE] = {
        0x2e3436, 0xcc0000, 0x4e9a06, 0xc4a000, 0x3465a4, 0x75507b, 0x06989a, 0xd3d7cf,
        0x555753, 0xef2929, 0x8ae234, 0xfce94f, 0x729fcf, 0xad7fa8, 0x34e2e2, 0xeeeeec,
    };
    static const guint32 levels[] = { 0x00, 0x5f, 0x87, 0xaf, 0xd7, 0xff };

    if (slot < SLOT_CUBE)
        return tango[slot];
    if (slot < SLOT_GREYS) {
        int index = slot - SLOT_CUBE;
        return levels[index / 36] << 16 | levels[index / 6 % 6] << 8 | levels[index % 6];
    }
    if (slot < SLOT_FOREGROUND)
        return (8 + 10 * (slot - SLOT_GREYS)) * 0x010101;
    return slot == SLOT_BACKGROUND ? 0x000000 : 0xffffff;
}

/* Reads "rgb:R/G/B" or "#RGB", with one to four digits a channel; 0 if it is neither. */
static guint32 parse_color(const char *text)
{
    bool scaled = g_ascii_strncasecmp(text, "rgb:", 4) == 0;
    if (!scaled && text[0] != '#')
        return 0;
    text += scaled ? 4 : 1;
    gsize digits = strlen(text) / 3;
    if (digits < 1 || digits > 4 || strlen(text) != 3 * digits + (scaled ? 2 : 0))
        return 0;

    guint32 color = 0;
    guint32 largest = (1U << 4 * digits) - 1;
    for (int channel = 0; channel < 3; channel++) {
        if (scaled && channel > 0 && *text++ != '/')
            return 0;
        guint32 value = 0;
        for (gsize i = 0; i < digits; i++) {
            if (!g_ascii_isxdigit(*text))
                return 0;
            value = value << 4 | g_ascii_xdigit_value(*text++);
        }
        value = scaled ? (value * 255 + largest / 2) / largest : (value << 8) / (largest + 1);
        color = color << 8 | value;
    }
    return COLOR_RGB | color;
}

/* Setting a colour and reporting it take the same sequence. */
static void append_slot(GString *out, int slot, guint32 color)
{
    if (slot < SLOT_FOREGROUND)
        g_string_append_printf(out, "\033]%d;%d", OSC_INDEXED, slot);
    else
        g_string_append_printf(out, "\033]%d", OSC_FOREGROUND + slot - SLOT_FOREGROUND);
    g_string_append_printf(out, ";rgb:%04x/%04x/%04x\033\\", (color >> 16 & 0xff) * 0x101,
                           (color >> 8 & 0xff) * 0x101, (color & 0xff) * 0x101);
}

static guint32 *own_palette(Screen *screen)
{
    if (!screen->palette)
        screen->palette = g_new0(guint32, SLOT_COUNT);
    return screen->palette;
}

static void set_or_report(Screen *screen, int slot, const char *text)
{
    guint32 color = parse_color(text);
    if (color) {
        own_palette(screen)[slot] = color;
    } else if (g_str_equal(text, "?")) {
        bool is_set = screen->palette && screen->palette[slot];
        g_autoptr(GString) reply = g_string_new(NULL);
        append_slot(reply, slot, is_set ? screen->palette[slot] : default_color(slot));
        model_reply(screen, "%s", reply->str);
    }
}

static void reset_slots(Screen *screen, int first, int count)
{
    memset(own_palette(screen) + first, 0, count * sizeof(guint32));
}

static bool parse_index(const char *text, guint64 *index)
{
    return g_ascii_string_to_unsigned(text, 10, 0, SLOT_FOREGROUND - 1, index, NULL);
}

bool palette_run(Screen *screen, int number, const char *text)
{
    bool resets = number >= OSC_PLUS_RESET;
    int target = resets ? number - OSC_PLUS_RESET : number;
    if (target != OSC_INDEXED && (target < OSC_FOREGROUND || target > OSC_CURSOR))
        return false;

    g_auto(GStrv) fields = g_strsplit(text, ";", -1);
    int special = SLOT_FOREGROUND + target - OSC_FOREGROUND;
    guint64 index = 0;

    if (target != OSC_INDEXED && resets) {
        reset_slots(screen, special, 1);
    } else if (target != OSC_INDEXED) {
        for (int i = 0; fields[i] && special + i < SLOT_COUNT; i++)
            set_or_report(screen, special + i, fields[i]);
    } else if (!resets) {
        for (int i = 0; fields[i] && fields[i + 1]; i += 2) {
            if (parse_index(fields[i], &index))
                set_or_report(screen, (int)index, fields[i + 1]);
        }
    } else if (!fields[0]) {
        reset_slots(screen, 0, SLOT_FOREGROUND);
    } else {
        for (int i = 0; fields[i]; i++) {
            if (parse_index(fields[i], &index))
                reset_slots(screen, (int)index, 1);
        }
    }
    return true;
}

void palette_append(const Screen *screen, GString *out)
{
    if (!screen->palette)
        return;
    /* Resetting a viewer's xterm.js leaves it the colours that it had. */
    g_string_append(out, "\033]104\a\033]110\a\033]111\a\033]112\a");
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        if (screen->palette[slot])
            append_slot(out, slot, screen->palette[slot]);
    }
}
