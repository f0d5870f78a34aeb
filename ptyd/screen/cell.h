/* One column of one row: a character and how it looks. All zeroes is a plain blank. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* A colour is a kind and a value; 0 is the terminal's default. */
#define COLOR_BASIC (1U << 24)
#define COLOR_INDEXED (2U << 24)
#define COLOR_RGB (3U << 24)
#define COLOR_KIND (3U << 24)
#define COLOR_VALUE 0xffffffU
#define COLOR_BITS (COLOR_KIND | COLOR_VALUE)

/* Flags use the bits that the two colours leave. */
#define FG_BOLD (1U << 26)
#define FG_DIM (1U << 27)
#define FG_ITALIC (1U << 28)
#define FG_BLINK (1U << 29)
#define FG_INVERSE (1U << 30)
#define FG_INVISIBLE (1U << 31)
#define BG_STRIKE (1U << 26)
#define BG_OVERLINE (1U << 27)
#define BG_UNDERLINE_SHIFT 28
#define BG_UNDERLINE (7U << BG_UNDERLINE_SHIFT) /* the n of SGR 4:n */

typedef struct {
    guint32 fg, bg;
    guint16 underline_color; /* in the pool: the parameters of SGR 58 */
    guint16 link;            /* in the pool: the text of OSC 8 */
} Style;

#define CODE_VALUE 0x1fffffU
#define CODE_CLUSTER (1U << 21) /* the value is in the pool: a character with its marks */
#define CODE_WIDE (1U << 22)    /* always followed by a spacer */
#define CODE_NO_WIDTH (1U << 23)
#define CODE_BLANK 0U /* never printed on; its style is a background colour only */
#define CODE_SPACER CODE_NO_WIDTH

typedef struct {
    guint32 code;
    Style style;
} Cell;

static inline bool style_equal(const Style *a, const Style *b)
{
    return memcmp(a, b, sizeof(Style)) == 0;
}

static inline guint32 style_background(const Style *style)
{
    return style->bg & COLOR_BITS;
}

static inline Cell cell_blank(guint32 background)
{
    return (Cell){ .style.bg = background };
}
