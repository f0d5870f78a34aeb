#include "reflow.h"

#include "ptyd/lib/terminal_limits.h"

/* Takes cells one at a time and makes lines of them, so a paragraph may be of any length. */
typedef struct {
    GPtrArray *lines;
    int cols;
    Row row;
} Wrapper;

static int text_length(const Row *row)
{
    int length = row->used;
    while (length > 0 && row->cells[length - 1].code == CODE_BLANK)
        length--;
    return length;
}

static Line *cut_line(Line *line, int cols)
{
    if (line->cells <= cols)
        return line;
    Cell cells[COLS_MAX];
    Row row = line_unpack(line, cells);
    row_erase(&row, COLS_MAX, cols, COLS_MAX, 0);
    g_free(line);
    return line_pack(&row, cols);
}

void reflow_cut(Page *page, int cols)
{
    for (guint i = 0; i < page->lines->len; i++)
        page->lines->pdata[i] = cut_line(page->lines->pdata[i], cols);
}

static void end_line(Wrapper *wrapper)
{
    g_ptr_array_add(wrapper->lines, line_pack(&wrapper->row, wrapper->cols));
    wrapper->row.used = 0;
    wrapper->row.wrapped = true;
}

static void add_cell(Wrapper *wrapper, Cell cell)
{
    if (wrapper->row.used + (cell.code & CODE_WIDE ? 2 : 1) > wrapper->cols)
        end_line(wrapper);
    wrapper->row.cells[wrapper->row.used++] = cell;
}

static void wrap_paragraph(Line **lines, int count, int old_cols, int cols, GPtrArray *out)
{
    Cell cells[COLS_MAX];
    Cell wrapped_cells[COLS_MAX];
    Wrapper wrapper = { out, cols, { .cells = wrapped_cells, .wrapped = lines[0]->wrapped } };
    Cell gap = { 0 };
    bool has_gap = false;

    for (int i = 0; i < count; i++) {
        Row row = line_unpack(lines[i], cells);
        g_free(lines[i]);
        /* A blank last column before a wide character is only where that did not fit. */
        if (has_gap && !(row_cell(&row, 0).code & CODE_WIDE))
            add_cell(&wrapper, gap);
        gap = row_cell(&row, old_cols - 1);
        has_gap = gap.code == CODE_BLANK;

        int length = i == count - 1 ? text_length(&row) : old_cols - has_gap;
        for (int col = 0; col < length; col++)
            add_cell(&wrapper, row_cell(&row, col));
    }
    end_line(&wrapper);
}

static bool text_fits(const Line *line, int cols)
{
    if (line->cells <= cols)
        return true;
    Cell cells[COLS_MAX];
    Row row = line_unpack(line, cells);
    return text_length(&row) <= cols;
}

void reflow_wrap(Page *page, int old_cols, int cols)
{
    const Page old = *page;
    Line **lines = (Line **)old.lines->pdata;
    int count = (int)old.lines->len;
    page->lines = g_ptr_array_sized_new(count);

    for (int start = 0, end = 0; start < count; start = end) {
        for (end = start + 1; end < count && lines[end]->wrapped;)
            end++;
        int new_start = (int)page->lines->len;
        bool has_cursor = old.cursor >= start && old.cursor < end;

        if (has_cursor || (end - start == 1 && text_fits(lines[start], cols))) {
            for (int i = start; i < end; i++)
                g_ptr_array_add(page->lines, cut_line(lines[i], cols));
        } else {
            wrap_paragraph(lines + start, end - start, old_cols, cols, page->lines);
        }

        if (has_cursor)
            page->cursor = new_start + old.cursor - start;
        if (old.saved >= start)
            page->saved = MIN(new_start + old.saved - start, (int)page->lines->len - 1);
    }
    g_ptr_array_unref(old.lines);
}
