#include "modes.h"

#include "cursor.h"

enum {
    ANSI_KEYBOARD_LOCKED = 2,
    ANSI_INSERT = 4,
    ANSI_NO_ECHO = 12,
    ANSI_NEWLINE = 20,
};

enum {
    DEC_CURSOR_KEYS = 1,
    DEC_ASCII_CHARSETS = 2,
    DEC_ORIGIN = 6,
    DEC_WRAP = 7,
    DEC_AUTO_REPEAT = 8,
    DEC_MOUSE_PRESS = 9,
    DEC_CURSOR_BLINK = 12,
    DEC_CURSOR_VISIBLE = 25,
    DEC_REVERSE_WRAP = 45,
    DEC_ALTERNATE = 47,
    DEC_KEYPAD = 66,
    DEC_BACKSPACE_KEY = 67,
    DEC_MOUSE_CLICK = 1000,
    DEC_MOUSE_DRAG = 1002,
    DEC_MOUSE_MOVE = 1003,
    DEC_FOCUS = 1004,
    DEC_MOUSE_UTF8 = 1005,
    DEC_MOUSE_SGR = 1006,
    DEC_MOUSE_URXVT = 1015,
    DEC_MOUSE_PIXELS = 1016,
    DEC_ALTERNATE_CLEARED = 1047,
    DEC_SAVE_CURSOR = 1048,
    DEC_ALTERNATE_SAVING_CURSOR = 1049,
    DEC_BRACKETED_PASTE = 2004,
    DEC_SYNCHRONIZED = 2026,
};

/* The private modes that are one flag each. */
typedef struct {
    int number;
    int offset;
    /* A snapshot states it even when off, since a viewer that was just reset may have it on. */
    bool always_stated;
} Switch;

static const Switch switches[] = {
    { DEC_CURSOR_KEYS, offsetof(Modes, cursor_keys) },
    { DEC_ORIGIN, offsetof(Modes, origin) },
    { DEC_WRAP, offsetof(Modes, wrap), true },
    { DEC_CURSOR_BLINK, offsetof(Modes, cursor_blink), true },
    { DEC_CURSOR_VISIBLE, offsetof(Modes, cursor_visible), true },
    { DEC_REVERSE_WRAP, offsetof(Modes, reverse_wrap) },
    { DEC_KEYPAD, offsetof(Modes, keypad) },
    { DEC_FOCUS, offsetof(Modes, focus) },
    { DEC_BRACKETED_PASTE, offsetof(Modes, bracketed_paste) },
    { DEC_SYNCHRONIZED, offsetof(Modes, synchronized) },
};

static const Switch *find_switch(int number)
{
    for (gsize i = 0; i < G_N_ELEMENTS(switches); i++) {
        if (switches[i].number == number)
            return &switches[i];
    }
    return NULL;
}

static bool is_mouse_tracking(int number)
{
    return number == DEC_MOUSE_PRESS || number == DEC_MOUSE_CLICK || number == DEC_MOUSE_DRAG
           || number == DEC_MOUSE_MOVE;
}

static bool is_mouse_encoding(int number)
{
    return number == DEC_MOUSE_SGR || number == DEC_MOUSE_PIXELS;
}

static bool is_alternate(int number)
{
    return number == DEC_ALTERNATE || number == DEC_ALTERNATE_CLEARED
           || number == DEC_ALTERNATE_SAVING_CURSOR;
}

static void show_alternate(Screen *screen, bool on)
{
    Grid *from = screen->grid;
    Grid *to = on ? &screen->alternate : &screen->normal;
    if (from == to)
        return;

    if (on)
        grid_open(to, screen->cols, screen->rows, model_background(screen));
    else
        grid_close(from);
    to->col = from->col;
    to->row = from->row;
    screen->grid = to;
    cursor_confine(screen);
}

static void set_private(Screen *screen, int number, bool on)
{
    bool saves_cursor = number == DEC_SAVE_CURSOR || number == DEC_ALTERNATE_SAVING_CURSOR;
    const Switch *flag = find_switch(number);

    if (saves_cursor && on)
        cursor_save(screen);

    if (flag) {
        G_STRUCT_MEMBER(bool, &screen->modes, flag->offset) = on;
    } else if (is_mouse_tracking(number)) {
        screen->modes.mouse_tracking = on ? number : 0;
    } else if (is_mouse_encoding(number)) {
        screen->modes.mouse_encoding = on ? number : 0;
    } else if (is_alternate(number)) {
        show_alternate(screen, on);
    } else if (number == DEC_ASCII_CHARSETS && on) {
        for (int slot = 0; slot < CHARSET_SLOTS; slot++)
            screen->charsets[slot] = CHARSET_ASCII;
    }

    if (saves_cursor && !on)
        cursor_restore(screen);
    if (number == DEC_ORIGIN)
        cursor_set(screen, 0, 0);
}

void modes_set_private(Screen *screen, const Params *params, bool on)
{
    for (int i = 0; i < params->count; i++)
        set_private(screen, params->values[i], on);
}

void modes_set(Screen *screen, const Params *params, bool on)
{
    for (int i = 0; i < params->count; i++) {
        if (params->values[i] == ANSI_INSERT)
            screen->modes.insert = on;
        else if (params->values[i] == ANSI_NEWLINE)
            screen->modes.newline = on;
    }
}

static ModeStatus status_of(bool on)
{
    return on ? MODE_SET : MODE_RESET;
}

ModeStatus modes_status(const Screen *screen, int number)
{
    switch (number) {
    case ANSI_KEYBOARD_LOCKED:
        return MODE_ALWAYS_RESET;
    case ANSI_INSERT:
        return status_of(screen->modes.insert);
    case ANSI_NO_ECHO:
        return MODE_ALWAYS_SET;
    case ANSI_NEWLINE:
        return status_of(screen->modes.newline);
    default:
        return MODE_UNKNOWN;
    }
}

ModeStatus modes_private_status(const Screen *screen, int number)
{
    const Switch *flag = find_switch(number);
    if (flag)
        return status_of(G_STRUCT_MEMBER(bool, &screen->modes, flag->offset));
    if (is_mouse_tracking(number))
        return status_of(screen->modes.mouse_tracking == number);
    if (is_mouse_encoding(number))
        return status_of(screen->modes.mouse_encoding == number);
    if (is_alternate(number))
        return status_of(screen->grid == &screen->alternate);

    switch (number) {
    case DEC_SAVE_CURSOR:
        return MODE_SET;
    case DEC_AUTO_REPEAT:
        return MODE_ALWAYS_SET;
    case DEC_BACKSPACE_KEY:
    case DEC_MOUSE_UTF8:
    case DEC_MOUSE_URXVT:
        return MODE_ALWAYS_RESET;
    default:
        return MODE_UNKNOWN;
    }
}

void modes_append(const Modes *modes, GString *out)
{
    for (gsize i = 0; i < G_N_ELEMENTS(switches); i++) {
        bool on = G_STRUCT_MEMBER(bool, modes, switches[i].offset);
        if (on || switches[i].always_stated)
            g_string_append_printf(out, "\033[?%d%c", switches[i].number, on ? 'h' : 'l');
    }
    if (modes->mouse_tracking)
        g_string_append_printf(out, "\033[?%dh", modes->mouse_tracking);
    if (modes->mouse_encoding)
        g_string_append_printf(out, "\033[?%dh", modes->mouse_encoding);
    if (modes->cursor_style)
        g_string_append_printf(out, "\033[%d q", modes->cursor_style);
    if (modes->insert)
        g_string_append_printf(out, "\033[%dh", ANSI_INSERT);
    /* Resetting a viewer's xterm.js does not reset this one. */
    g_string_append_printf(out, "\033[%d%c", ANSI_NEWLINE, modes->newline ? 'h' : 'l');
}
