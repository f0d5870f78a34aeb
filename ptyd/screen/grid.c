#include "grid.h"

void grid_open(Grid *grid, int cols, int rows, guint32 background)
{
    *grid = (Grid){
        .rows = g_new0(Row, rows),
        .height = rows,
        .bottom = rows - 1,
        .saved = grid->saved,
    };
    for (int row = 0; row < rows; row++)
        grid->rows[row].fill = background;
    for (int col = 0; col < cols; col += TAB_WIDTH)
        grid->tabs[col] = true;
}

void grid_close(Grid *grid)
{
    for (int row = 0; row < grid->height; row++)
        g_free(grid->rows[row].cells);
    g_clear_pointer(&grid->rows, g_free);
    grid->height = 0;
}

/* Moves `count` rows from `from` to `to`; the rows that they cover come back blank in the gap. */
static void shift(Row *rows, int from, int to, int count, guint32 background)
{
    Cell *spare[ROWS_MAX];
    int distance = ABS(to - from);
    Row *covered = rows + (to < from ? to : from + count);
    Row *gap = rows + (to < from ? to + count : from);

    for (int i = 0; i < distance; i++)
        spare[i] = covered[i].cells;
    memmove(rows + to, rows + from, count * sizeof(Row));
    for (int i = 0; i < distance; i++)
        gap[i] = (Row){ .cells = spare[i], .fill = background };
}

void grid_scroll_up(Grid *grid, int top, int count, guint32 background)
{
    int height = grid->bottom + 1 - top;
    count = MIN(count, height);
    shift(grid->rows, top + count, top, height - count, background);
}

void grid_scroll_down(Grid *grid, int top, int count, guint32 background)
{
    int height = grid->bottom + 1 - top;
    count = MIN(count, height);
    shift(grid->rows, top, top + count, height - count, background);
}
