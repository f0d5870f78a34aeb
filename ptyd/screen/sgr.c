#include "sgr.h"

enum {
    SGR_RESET = 0,
    SGR_UNDERLINE = 4,
    SGR_DOUBLE_UNDERLINE = 21,
    SGR_NO_UNDERLINE = 24,
    SGR_FOREGROUND = 30,
    SGR_BACKGROUND = 40,
    SGR_UNDERLINE_COLOR = 58,
    SGR_NO_UNDERLINE_COLOR = 59,
    /* Added to SGR_FOREGROUND or SGR_BACKGROUND. */
    SGR_PLUS_EXTENDED = 8,
    SGR_PLUS_DEFAULT = 9,
    SGR_PLUS_BRIGHT = 60,
};

enum {
    EXTENDED_RGB = 2,
    EXTENDED_INDEXED = 5,
};

#define BASIC_COLORS 8
#define UNDERLINE_STYLE_MAX 5
#define COLOR_FIELDS 5 /* kind, colour space, red, green, blue */

static const struct {
    int on, off;
    guint32 fg, bg;
} flags[] = {
    { 1, 22, .fg = FG_BOLD },   { 2, 22, .fg = FG_DIM },       { 3, 23, .fg = FG_ITALIC },
    { 5, 25, .fg = FG_BLINK },  { 7, 27, .fg = FG_INVERSE },   { 8, 28, .fg = FG_INVISIBLE },
    { 9, 29, .bg = BG_STRIKE }, { 53, 55, .bg = BG_OVERLINE },
};

static void set_color(guint32 *field, guint32 color)
{
    *field = (*field & ~COLOR_BITS) | color;
}

static void set_underline(Style *pen, guint32 underline)
{
    pen->bg = (pen->bg & ~BG_UNDERLINE) | underline << BG_UNDERLINE_SHIFT;
}

/*
 * Reads the colour after 38, 48 or 58 and moves `index` to its last parameter; 0 if malformed.
 * Only the form with colons has a field for the colour space.
 */
static guint32 read_color(const Params *params, int *index)
{
    int fields[COLOR_FIELDS] = { 0 };
    int count = 0;
    const int *subs = NULL;
    int sub_count = params_subs(params, *index, &subs);

    while (sub_count == 0 && *index + 1 < params->count) {
        if (count == (fields[0] == EXTENDED_INDEXED ? 2 : COLOR_FIELDS))
            break;
        if (count == 1 && fields[0] == EXTENDED_RGB)
            count++;
        fields[count++] = params->values[++*index];
        sub_count = params_subs(params, *index, &subs);
    }
    for (int i = 0; i < sub_count && count < COLOR_FIELDS; i++)
        fields[count++] = MAX(subs[i], 0);

    if (fields[0] == EXTENDED_INDEXED)
        return COLOR_INDEXED | (fields[1] & 0xff);
    if (fields[0] == EXTENDED_RGB)
        return COLOR_RGB | (fields[2] & 0xff) << 16 | (fields[3] & 0xff) << 8 | (fields[4] & 0xff);
    return 0;
}

/* printf would take most of a colourful snapshot's time. */
static void append_number(GString *out, char separator, guint number)
{
    g_string_append_c(out, separator);
    if (number >= 100)
        g_string_append_c(out, '0' + number / 100);
    if (number >= 10)
        g_string_append_c(out, '0' + number / 10 % 10);
    g_string_append_c(out, '0' + number % 10);
}

static void append_extended_color(GString *out, guint32 color)
{
    bool is_rgb = (color & COLOR_KIND) == COLOR_RGB;
    append_number(out, ';', is_rgb ? EXTENDED_RGB : EXTENDED_INDEXED);
    for (int shift = is_rgb ? 16 : 0; shift >= 0; shift -= 8)
        append_number(out, ';', color >> shift & 0xff);
}

static void apply_extended_color(Screen *screen, const Params *params, int *index)
{
    int target = params->values[*index];
    guint32 color = read_color(params, index);
    if (!color)
        return;

    if (target == SGR_UNDERLINE_COLOR) {
        g_autoptr(GString) text = g_string_new(NULL);
        append_extended_color(text, color);
        screen->pen.underline_color = model_intern(screen, text->str);
    } else {
        set_color(target < SGR_BACKGROUND ? &screen->pen.fg : &screen->pen.bg, color);
    }
}

static guint32 read_underline(const Params *params, int index)
{
    const int *subs = NULL;
    bool styled = params_subs(params, index, &subs) > 0;
    return styled && subs[0] != PARAM_OMITTED && subs[0] <= UNDERLINE_STYLE_MAX ? subs[0] : 1;
}

/* `offset` is the parameter less SGR_FOREGROUND or SGR_BACKGROUND. False if it is no colour. */
static bool apply_basic_color(guint32 *field, int offset)
{
    if (offset >= 0 && offset < BASIC_COLORS)
        set_color(field, COLOR_BASIC | offset);
    else if (offset >= SGR_PLUS_BRIGHT && offset < SGR_PLUS_BRIGHT + BASIC_COLORS)
        set_color(field, COLOR_BASIC | (offset - SGR_PLUS_BRIGHT + BASIC_COLORS));
    else if (offset == SGR_PLUS_DEFAULT)
        set_color(field, 0);
    else
        return false;
    return true;
}

static void apply_flag(Style *pen, int value)
{
    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (value == flags[i].on) {
            pen->fg |= flags[i].fg;
            pen->bg |= flags[i].bg;
        } else if (value == flags[i].off) {
            pen->fg &= ~flags[i].fg;
            pen->bg &= ~flags[i].bg;
        }
    }
}

void sgr_apply(Screen *screen, const Params *params)
{
    Style *pen = &screen->pen;
    for (int i = 0; i < params->count; i++) {
        int value = params->values[i];
        switch (value) {
        case SGR_RESET:
            *pen = (Style){ .link = pen->link };
            break;
        case SGR_UNDERLINE:
            set_underline(pen, read_underline(params, i));
            break;
        case SGR_DOUBLE_UNDERLINE:
            set_underline(pen, 2);
            break;
        case SGR_NO_UNDERLINE:
            set_underline(pen, 0);
            break;
        case SGR_FOREGROUND + SGR_PLUS_EXTENDED:
        case SGR_BACKGROUND + SGR_PLUS_EXTENDED:
        case SGR_UNDERLINE_COLOR:
            apply_extended_color(screen, params, &i);
            break;
        case SGR_NO_UNDERLINE_COLOR:
            pen->underline_color = 0;
            break;
        default:
            if (!apply_basic_color(&pen->fg, value - SGR_FOREGROUND)
                && !apply_basic_color(&pen->bg, value - SGR_BACKGROUND))
                apply_flag(pen, value);
        }
    }
}

static void append_color(GString *out, int base, guint32 color)
{
    guint32 value = color & COLOR_VALUE;
    if ((color & COLOR_KIND) == COLOR_BASIC) {
        int bright = value >= BASIC_COLORS ? SGR_PLUS_BRIGHT : 0;
        append_number(out, ';', base + bright + value % BASIC_COLORS);
    } else if (color & COLOR_KIND) {
        append_number(out, ';', base + SGR_PLUS_EXTENDED);
        append_extended_color(out, color);
    }
}

void sgr_append(const Style *style, const Pool *pool, GString *out)
{
    g_string_append(out, "\033[0");
    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++) {
        if ((style->fg & flags[i].fg) || (style->bg & flags[i].bg))
            append_number(out, ';', flags[i].on);
    }

    guint32 underline = (style->bg & BG_UNDERLINE) >> BG_UNDERLINE_SHIFT;
    if (underline)
        append_number(out, ';', SGR_UNDERLINE);
    if (underline > 1)
        append_number(out, ':', underline);

    append_color(out, SGR_FOREGROUND, style->fg);
    append_color(out, SGR_BACKGROUND, style->bg);
    if (style->underline_color) {
        append_number(out, ';', SGR_UNDERLINE_COLOR);
        g_string_append(out, pool_text(pool, style->underline_color));
    }
    g_string_append_c(out, 'm');
}
