#include "cursor.h"

void cursor_confine(Screen *screen)
{
    Grid *grid = screen->grid;
    grid->col = CLAMP(grid->col, 0, screen->cols - 1);
    if (screen->modes.origin)
        grid->row = CLAMP(grid->row, grid->top, grid->bottom);
    else
        grid->row = CLAMP(grid->row, 0, screen->rows - 1);
}

void cursor_set(Screen *screen, int col, int row)
{
    Grid *grid = screen->grid;
    grid->col = col;
    grid->row = screen->modes.origin ? grid->top + row : row;
    cursor_confine(screen);
}

void cursor_move(Screen *screen, int cols, int rows)
{
    /* In origin mode this adds the region's top once more, and so does every viewer's xterm.js. */
    cursor_confine(screen);
    cursor_set(screen, screen->grid->col + cols, screen->grid->row + rows);
}

void cursor_up(Screen *screen, int count)
{
    int room = screen->grid->row - screen->grid->top;
    cursor_move(screen, 0, room >= 0 ? -MIN(count, room) : -count);
}

void cursor_down(Screen *screen, int count)
{
    int room = screen->grid->bottom - screen->grid->row;
    cursor_move(screen, 0, room >= 0 ? MIN(count, room) : count);
}

void cursor_backspace(Screen *screen)
{
    Grid *grid = screen->grid;
    if (!screen->modes.reverse_wrap)
        cursor_confine(screen);
    if (grid->col > 0) {
        grid->col--;
        return;
    }

    Row *row = grid_cursor_row(grid);
    bool below_top = grid->row > grid->top && grid->row <= grid->bottom;
    if (!screen->modes.reverse_wrap || !row->wrapped || !below_top)
        return;
    row->wrapped = false;
    grid->row--;
    grid->col = screen->cols - 1;
    /* Steps over the gap that a wide character leaves when it wraps. */
    if (row_cell(grid_cursor_row(grid), grid->col).code == CODE_BLANK)
        grid->col--;
}

void cursor_tab(Screen *screen, int count)
{
    Grid *grid = screen->grid;
    if (grid->col == screen->cols)
        return;
    while (count > 0 && grid->col < screen->cols - 1)
        count -= grid->tabs[++grid->col];
    while (count < 0 && grid->col > 0)
        count += grid->tabs[--grid->col];
}

static void keep_top_row(Screen *screen)
{
    Grid *grid = screen->grid;
    /* xterm.js's saved cursor moves up with its line until the history is full. */
    if (grid->saved.row > 0 && screen->scrollback.count < SCREEN_SCROLLBACK_LINES)
        grid->saved.row--;
    scrollback_push(&screen->scrollback, line_pack(&grid->rows[0], screen->cols));
}

void cursor_advance_row(Screen *screen)
{
    Grid *grid = screen->grid;
    if (grid->row != grid->bottom) {
        grid->row = MIN(grid->row + 1, screen->rows - 1);
        return;
    }
    if (grid->top == 0 && grid == &screen->normal)
        keep_top_row(screen);
    grid_scroll_up(grid, grid->top, 1, model_background(screen));
}

void cursor_line_feed(Screen *screen)
{
    Grid *grid = screen->grid;
    int from = grid->row;
    grid->col = screen->modes.newline ? 0 : MIN(grid->col, screen->cols - 1);
    cursor_advance_row(screen);
    if (grid->row != from)
        grid_cursor_row(grid)->wrapped = false;
}

void cursor_index(Screen *screen)
{
    cursor_confine(screen);
    cursor_advance_row(screen);
}

void cursor_reverse_index(Screen *screen)
{
    Grid *grid = screen->grid;
    if (grid->row == grid->top)
        grid_scroll_down(grid, grid->top, 1, model_background(screen));
    else
        grid->row--;
    cursor_confine(screen);
}

void cursor_save(Screen *screen)
{
    Grid *grid = screen->grid;
    grid->saved = (SavedCursor){
        .col = MIN(grid->col, screen->cols - 1),
        .row = grid->row,
        .fg = screen->pen.fg,
        .bg = screen->pen.bg,
        .charset = screen->charsets[screen->charset_slot],
    };
}

void cursor_restore(Screen *screen)
{
    Grid *grid = screen->grid;
    grid->col = grid->saved.col;
    grid->row = grid->saved.row;
    screen->pen.fg = grid->saved.fg;
    screen->pen.bg = grid->saved.bg;
    screen->charsets[screen->charset_slot] = grid->saved.charset;
    cursor_confine(screen);
}
