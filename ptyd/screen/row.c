#include "row.h"

static void fill(Cell *cells, int count, guint32 background)
{
    for (int i = 0; i < count; i++)
        cells[i] = cell_blank(background);
}

static void store_up_to(Row *row, int cols, int end)
{
    if (!row->cells)
        row->cells = g_new0(Cell, cols);
    if (row->used < end) {
        fill(row->cells + row->used, end - row->used, row->fill);
        row->used = end;
    }
}

/* Makes sure that no wide character lies across the left edge of `col`. */
static void split_at(Row *row, int col, guint32 background)
{
    if (col < row->used && row->cells[col].code == CODE_SPACER)
        fill(row->cells + col - 1, 2, background);
}

Cell *row_overwrite(Row *row, int cols, int start, int end, guint32 background)
{
    store_up_to(row, cols, start);
    split_at(row, start, background);
    split_at(row, end, background);
    row->used = MAX(row->used, end);
    return row->cells + start;
}

void row_erase(Row *row, int cols, int start, int end, guint32 background)
{
    if (start >= cols || (start >= row->used && background == row->fill))
        return;
    if (end < cols) {
        fill(row_overwrite(row, cols, start, end, background), end - start, background);
        return;
    }
    if (start > 0) {
        store_up_to(row, cols, start);
        split_at(row, start, background);
    }
    row->used = start;
    row->fill = background;
}

void row_insert(Row *row, int cols, int at, int count, guint32 background)
{
    count = MIN(count, cols - at);
    store_up_to(row, cols, at);
    split_at(row, at, background);
    split_at(row, cols - count, background);

    int moved = MIN(row->used, cols - count) - at;
    memmove(row->cells + at + count, row->cells + at, moved * sizeof(Cell));
    fill(row->cells + at, count, background);
    row->used = at + count + moved;
}

void row_delete(Row *row, int cols, int at, int count, guint32 background)
{
    count = MIN(count, cols - at);
    store_up_to(row, cols, background == row->fill ? at + count : cols);
    split_at(row, at, background);
    split_at(row, at + count, background);

    row->used -= count;
    row->fill = background;
    memmove(row->cells + at, row->cells + at + count, (row->used - at) * sizeof(Cell));
}
