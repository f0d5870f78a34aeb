#include "line.h"

#include "ptyd/lib/terminal_limits.h"

/* A smaller byte is a cell's code. */
enum {
    TAG_CODE = 0x80, /* three bytes follow */
    TAG_SPACER,
    TAG_PLAIN,
    TAG_FOREGROUND, /* a style's `fg` follows; the rest is plain */
    TAG_STYLE,
};

#define CELL_BYTES_MAX (1 + sizeof(Style) + 4)

static guint8 *pack_style(guint8 *out, const Style *style)
{
    if (style->bg || style->underline_color || style->link) {
        *out++ = TAG_STYLE;
        return mempcpy(out, style, sizeof(Style));
    }
    *out++ = style->fg ? TAG_FOREGROUND : TAG_PLAIN;
    return style->fg ? mempcpy(out, &style->fg, sizeof(style->fg)) : out;
}

static guint8 *pack_long_code(guint8 *out, guint32 code)
{
    if (code == CODE_SPACER) {
        *out++ = TAG_SPACER;
        return out;
    }
    *out++ = TAG_CODE;
    *out++ = code;
    *out++ = code >> 8;
    *out++ = code >> 16;
    return out;
}

Line *line_pack(const Row *row, int cols)
{
    guint8 bytes[COLS_MAX * CELL_BYTES_MAX];
    guint8 *out = bytes;
    Style style = { 0 };
    bool uses_pool = false;
    int used = row->used;

    for (const Cell *cell = row->cells; used > 0; used--, cell++) {
        if (G_UNLIKELY(!style_equal(&cell->style, &style))) {
            style = cell->style;
            out = pack_style(out, &style);
            uses_pool |= style.underline_color || style.link;
        }
        if (G_LIKELY(cell->code < TAG_CODE)) {
            *out++ = cell->code;
        } else {
            out = pack_long_code(out, cell->code);
            uses_pool |= (cell->code & CODE_CLUSTER) != 0;
        }
    }

    int cells = row->fill ? cols : row->used;
    if (cells > row->used) {
        out = pack_style(out, &(Style){ .bg = row->fill });
        memset(out, CODE_BLANK, cells - row->used);
        out += cells - row->used;
    }

    gsize size = out - bytes;
    Line *line = g_malloc(sizeof(Line) + size);
    *line = (Line){ size, cells, row->wrapped, uses_pool };
    memcpy(line->bytes, bytes, size);
    return line;
}

Row line_unpack(const Line *line, Cell *cells)
{
    Cell *out = cells;
    Style style = { 0 };

    for (const guint8 *in = line->bytes; in < line->bytes + line->size;) {
        guint8 tag = *in++;
        if (tag < TAG_CODE) {
            *out++ = (Cell){ tag, style };
        } else if (tag == TAG_CODE) {
            *out++ = (Cell){ in[0] | in[1] << 8 | in[2] << 16, style };
            in += 3;
        } else if (tag == TAG_SPACER) {
            *out++ = (Cell){ CODE_SPACER, style };
        } else {
            gsize size = tag == TAG_STYLE ? sizeof(Style) : tag == TAG_PLAIN ? 0 : sizeof(style.fg);
            style = (Style){ 0 };
            memcpy(&style, in, size);
            in += size;
        }
    }
    return (Row){ .cells = cells, .used = line->cells, .wrapped = line->wrapped };
}
