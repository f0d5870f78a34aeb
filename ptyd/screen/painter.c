#include "painter.h"

#include "sgr.h"

/* One long link may be cut into thousands of pieces, each of which repeats it. */
#define LINK_BYTES_PER_SNAPSHOT (8 * 1024 * 1024)
#define WIDE_SPACE "\u3000"

void painter_pen(Painter *painter, const Style *style)
{
    if (style_equal(style, &painter->pen))
        return;

    const Pool *pool = &painter->screen->pool;
    if (style->link != painter->pen.link) {
        bool opens = style->link && painter->link_bytes < LINK_BYTES_PER_SNAPSHOT;
        const char *link = opens ? pool_text(pool, style->link) : ";";
        g_string_append_printf(painter->out, "\033]8;%s\033\\", link);
        painter->link_bytes += strlen(link);
        painter->pen.link = style->link;
    }
    if (!style_equal(style, &painter->pen))
        sgr_append(style, pool, painter->out);
    painter->pen = *style;
}

void painter_cell(Painter *painter, const Cell *cell)
{
    painter_pen(painter, &cell->style);
    pool_append_code(&painter->screen->pool, cell->code, painter->out);
}

static void go_to_column(Painter *painter, int col)
{
    g_string_append_printf(painter->out, "\033[%dG", col + 1);
}

/* Each start_ function returns whether the row may now hold something other than plain blanks. */

static bool start_first_row(Painter *painter, const Row *row)
{
    if (!row->wrapped)
        return false;
    /* Wraps from a row above, and removes that row again. */
    go_to_column(painter, painter->screen->cols - 1);
    g_string_append(painter->out, WIDE_SPACE);
    g_string_append(painter->out, painter->screen->rows > 1 ? "\033[S\033[H" : "\033[3J\r");
    return true;
}

static bool start_new_line(Painter *painter)
{
    /* A row that scrolls in takes the pen's background. */
    if (style_background(&painter->pen))
        painter_pen(painter, &(Style){ 0 });
    g_string_append(painter->out, "\r\n");
    return false;
}

/* Only printing past the end of a row marks the next one as wrapped. */
static bool start_wrapped_row(Painter *painter, const Row *row)
{
    Cell first = row_cell(row, 0);
    if (painter->last_cell.code == CODE_BLANK) {
        /* A wide character wraps from the last column and leaves it blank. */
        go_to_column(painter, painter->screen->cols - 1);
        painter_pen(painter, &painter->last_cell.style);
    } else if (first.code != CODE_BLANK && !(first.code & CODE_NO_WIDTH)) {
        return style_background(&first.style) != 0;
    }
    g_string_append(painter->out, WIDE_SPACE "\r");
    return true;
}

/* Paints the blanks of one colour that start at `start`, and returns where they end. */
static int paint_blanks(Painter *painter, const Row *row, int start, bool dirty)
{
    int cols = painter->screen->cols;
    Cell blank = row_cell(row, start);
    int end = start;
    while (end < row->used && memcmp(&row->cells[end], &blank, sizeof(Cell)) == 0)
        end++;
    if (end >= row->used && row->fill == blank.style.bg)
        end = cols;

    if (dirty || blank.style.bg) {
        painter_pen(painter, &blank.style);
        g_string_append_printf(painter->out, "\033[%dX", end - start);
    }
    if (end < cols)
        go_to_column(painter, end);
    return end;
}

void painter_row(Painter *painter, const Row *row)
{
    int cols = painter->screen->cols;
    bool dirty = !painter->started ? start_first_row(painter, row)
                 : row->wrapped    ? start_wrapped_row(painter, row)
                                   : start_new_line(painter);

    for (int col = 0; col < cols;) {
        if (col >= row->used || row->cells[col].code == CODE_BLANK) {
            col = paint_blanks(painter, row, col, dirty);
            continue;
        }
        const Cell *cell = &row->cells[col];
        /* Any control keeps a lone mark from joining the character before it. */
        if (cell->code & CODE_NO_WIDTH)
            go_to_column(painter, col);
        painter_cell(painter, cell);
        col += cell->code & CODE_WIDE ? 2 : 1;
    }
    painter->started = true;
    painter->last_cell = row_cell(row, cols - 1);
}
