#include "edit.h"

#include "cursor.h"

enum {
    ERASE_AFTER,
    ERASE_BEFORE,
    ERASE_ALL,
    ERASE_SCROLLBACK,
};

void edit_erase_line(Screen *screen, int part)
{
    if (part > ERASE_ALL)
        return;
    Row *row = grid_cursor_row(screen->grid);
    int start = part == ERASE_AFTER ? screen->grid->col : 0;
    int end = part == ERASE_BEFORE ? screen->grid->col + 1 : screen->cols;
    row_erase(row, screen->cols, start, end, model_background(screen));
    if (start == 0 && part != ERASE_BEFORE)
        row->wrapped = false;
}

static void reset_rows(Screen *screen, int start, int end)
{
    for (int row = start; row < end; row++)
        row_reset(&screen->grid->rows[row], model_background(screen));
}

void edit_erase_display(Screen *screen, int part)
{
    Grid *grid = screen->grid;
    if (part == ERASE_AFTER) {
        edit_erase_line(screen, part);
        reset_rows(screen, grid->row + 1, screen->rows);
    } else if (part == ERASE_BEFORE) {
        reset_rows(screen, 0, grid->row);
        edit_erase_line(screen, part);
        grid_cursor_row(grid)->wrapped = false;
        if (grid->col + 1 >= screen->cols && grid->row + 1 < screen->rows)
            grid->rows[grid->row + 1].wrapped = false;
    } else if (part == ERASE_ALL) {
        reset_rows(screen, 0, screen->rows);
    } else if (part == ERASE_SCROLLBACK && grid == &screen->normal) {
        scrollback_clear(&screen->scrollback);
    }
}

void edit_erase_cells(Screen *screen, int count)
{
    Grid *grid = screen->grid;
    cursor_confine(screen);
    row_erase(grid_cursor_row(grid), screen->cols, grid->col, grid->col + count,
              model_background(screen));
}

void edit_insert_cells(Screen *screen, int count)
{
    Grid *grid = screen->grid;
    cursor_confine(screen);
    row_insert(grid_cursor_row(grid), screen->cols, grid->col, count, model_background(screen));
}

void edit_delete_cells(Screen *screen, int count)
{
    Grid *grid = screen->grid;
    cursor_confine(screen);
    row_delete(grid_cursor_row(grid), screen->cols, grid->col, count, model_background(screen));
}

/* False outside the scroll region, where rows are neither inserted nor deleted. */
static bool start_row_edit(Screen *screen)
{
    Grid *grid = screen->grid;
    cursor_confine(screen);
    if (grid->row < grid->top || grid->row > grid->bottom)
        return false;
    grid->col = 0;
    return true;
}

void edit_insert_rows(Screen *screen, int count)
{
    if (start_row_edit(screen))
        grid_scroll_down(screen->grid, screen->grid->row, count, model_background(screen));
}

void edit_delete_rows(Screen *screen, int count)
{
    if (start_row_edit(screen))
        grid_scroll_up(screen->grid, screen->grid->row, count, model_background(screen));
}

void edit_scroll_up(Screen *screen, int count)
{
    cursor_confine(screen);
    grid_scroll_up(screen->grid, screen->grid->top, count, model_background(screen));
}

void edit_scroll_down(Screen *screen, int count)
{
    /* xterm.js leaves the pen's background out here alone. */
    cursor_confine(screen);
    grid_scroll_down(screen->grid, screen->grid->top, count, 0);
}
