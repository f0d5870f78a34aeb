/* Resizing: first the height, then the width. The rows shown are always a page's last lines. */
#include "model.h"
#include "reflow.h"

static int page_length(const Page *page)
{
    return (int)page->lines->len;
}

static bool has_line_below_cursor(const Page *page)
{
    return page->cursor < page_length(page) - 1;
}

static void add_blank_line(Page *page)
{
    g_ptr_array_add(page->lines, line_pack(&(Row){ 0 }, 0));
}

static void drop_last_line(Page *page)
{
    g_free(g_ptr_array_steal_index(page->lines, page->lines->len - 1));
}

static bool last_line_is_blank(const Page *page)
{
    Cell cells[COLS_MAX];
    Row row = line_unpack(page->lines->pdata[page->lines->len - 1], cells);
    for (int col = 0; col < row.used; col++) {
        if (cells[col].code != CODE_BLANK)
            return false;
    }
    return true;
}

static Page take_page(Grid *grid, Scrollback *scrollback, int cols)
{
    Page page = { .lines = g_ptr_array_new() };
    if (scrollback)
        scrollback_drain(scrollback, page.lines);
    page.cursor = page_length(&page) + grid->row;
    page.saved = page_length(&page) + grid->saved.row;
    for (int row = 0; row < grid->height; row++)
        g_ptr_array_add(page.lines, line_pack(&grid->rows[row], cols));
    return page;
}

/* History comes back into view only while the cursor is on the last line. */
static void change_height(Page *page, int old_rows, int rows)
{
    for (int height = old_rows; height < rows; height++) {
        if (has_line_below_cursor(page) || page_length(page) == height)
            add_blank_line(page);
    }
    for (int height = old_rows; height > rows && has_line_below_cursor(page); height--)
        drop_last_line(page);
}

static void change_width(Page *page, int old_cols, int cols, int rows)
{
    bool had_history = page_length(page) > rows;
    reflow_wrap(page, old_cols, cols);

    /* A screen that has never scrolled first uses up its empty rows. */
    while (!had_history && page_length(page) > rows && has_line_below_cursor(page)
           && last_line_is_blank(page))
        drop_last_line(page);
    while (page->cursor < page_length(page) - rows)
        drop_last_line(page);
    while (page_length(page) < rows)
        add_blank_line(page);
}

static void show_page(Page *page, Grid *grid, Scrollback *scrollback, int cols)
{
    int top = page_length(page) - grid->height;
    for (int i = 0; i < page_length(page); i++) {
        Line *line = page->lines->pdata[i];
        if (i < top && scrollback) {
            scrollback_push(scrollback, line);
            continue;
        }
        if (i >= top)
            grid->rows[i - top] = line_unpack(line, line->cells ? g_new(Cell, cols) : NULL);
        g_free(line);
    }
    grid->row = page->cursor - top;
    grid->saved.row = page->saved - top;
    g_ptr_array_unref(page->lines);
}

/* Keeps the stops that fit, and goes on from the last one in the usual steps. */
static void carry_tabs(const Grid *old, Grid *grid, int old_cols, int cols)
{
    int last = 0;
    for (int col = 0; col < cols; col++) {
        grid->tabs[col] = old->tabs[col];
        if (old->tabs[col])
            last = col;
    }
    for (int col = last + TAB_WIDTH; col < cols; col += TAB_WIDTH)
        grid->tabs[col] = col >= old_cols;
}

static void resize_grid(Screen *screen, Grid *grid, int cols, int rows)
{
    Scrollback *scrollback = grid == &screen->normal ? &screen->scrollback : NULL;
    const Grid old = *grid;

    Page page = take_page(grid, scrollback, screen->cols);
    change_height(&page, screen->rows, rows);
    if (!scrollback)
        reflow_cut(&page, cols);
    else if (cols != screen->cols)
        change_width(&page, screen->cols, cols, rows);

    grid_close(grid);
    grid_open(grid, cols, rows, 0);
    show_page(&page, grid, scrollback, cols);
    carry_tabs(&old, grid, screen->cols, cols);
    grid->col = MIN(old.col, cols - 1);
    /* A saved cursor on the top row was never saved or has scrolled off: it has no line to follow.
     */
    if (old.saved.row == 0 && old.row > 0)
        grid->saved.row = 0;
}

void screen_resize(Screen *screen, int cols, int rows)
{
    cols = CLAMP(cols, COLS_MIN, COLS_MAX);
    rows = CLAMP(rows, ROWS_MIN, ROWS_MAX);
    if (cols == screen->cols && rows == screen->rows)
        return;

    Grid *grids[] = { &screen->normal, &screen->alternate };
    for (gsize i = 0; i < G_N_ELEMENTS(grids); i++) {
        Grid *grid = grids[i];
        if (grid->rows)
            resize_grid(screen, grid, cols, rows);
        grid->saved.col = MIN(grid->saved.col, cols - 1);
        grid->saved.row = CLAMP(grid->saved.row, 0, rows - 1);
    }
    screen->cols = cols;
    screen->rows = rows;
    screen->last_width = 0;
}
