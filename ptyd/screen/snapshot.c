/* Writes a screen as escape sequences. Each step leaves alone what the ones before it set. */
#include "modes.h"
#include "painter.h"
#include "palette.h"

static void append_position(GString *out, int col, int row)
{
    g_string_append_printf(out, "\033[%d;%dH", row + 1, col + 1);
}

static bool has_saved_cursor(const Grid *grid)
{
    const SavedCursor *saved = &grid->saved;
    return saved->col || saved->row || saved->fg || saved->bg || saved->charset != CHARSET_ASCII;
}

static void append_saved_cursor(Painter *painter, const Grid *grid)
{
    if (!has_saved_cursor(grid))
        return;
    append_position(painter->out, grid->saved.col, grid->saved.row);
    painter_pen(painter, &(Style){ grid->saved.fg, grid->saved.bg });
    g_string_append_printf(painter->out, "\033(%c\0337\033(B", grid->saved.charset);
}

static void append_tabs(const Grid *grid, int cols, GString *out)
{
    bool usual = true;
    for (int col = 0; col < cols; col++)
        usual &= grid->tabs[col] == (col % TAB_WIDTH == 0);
    if (usual)
        return;

    g_string_append(out, "\033[3g");
    for (int col = 0; col < cols; col++) {
        if (grid->tabs[col])
            g_string_append_printf(out, "\033[%dG\033H", col + 1);
    }
}

static void append_scrollback(Painter *painter, int limit)
{
    const Scrollback *scrollback = &painter->screen->scrollback;
    for (int i = scrollback->count - CLAMP(limit, 0, scrollback->count); i < scrollback->count;
         i++) {
        Cell cells[COLS_MAX];
        Row row = line_unpack(scrollback_line(scrollback, i), cells);
        painter_row(painter, &row);
    }
}

static void append_grid(Painter *painter, const Grid *grid)
{
    for (int row = 0; row < grid->height; row++)
        painter_row(painter, &grid->rows[row]);
    append_saved_cursor(painter, grid);
    append_tabs(grid, painter->screen->cols, painter->out);
    if (grid->top > 0 || grid->bottom < grid->height - 1)
        g_string_append_printf(painter->out, "\033[%d;%dr", grid->top + 1, grid->bottom + 1);
}

static void append_alternate(Painter *painter)
{
    const Screen *screen = painter->screen;
    bool shown = screen->grid == &screen->alternate;
    if (!shown && !has_saved_cursor(&screen->alternate))
        return;

    /* The normal buffer's cursor decides which of its rows a resize keeps. */
    append_position(painter->out, 0, screen->normal.row);
    painter_pen(painter, &(Style){ 0 });
    /* Mode 1049 would overwrite the saved cursor. Either mode ends the other. */
    g_string_append(painter->out, "\033[?47h\033[H");
    if (shown) {
        painter->started = false;
        append_grid(painter, &screen->alternate);
    } else {
        append_saved_cursor(painter, &screen->alternate);
        g_string_append(painter->out, "\033[?47l");
    }
}

static void append_charsets(const Screen *screen, GString *out)
{
    static const char *const shifts[CHARSET_SLOTS] = { "", "\016", "\033n", "\033o" };
    for (int slot = 0; slot < CHARSET_SLOTS; slot++) {
        if (screen->charsets[slot] != CHARSET_ASCII)
            g_string_append_printf(out, "\033%c%c", '(' + slot, screen->charsets[slot]);
    }
    g_string_append(out, shifts[screen->charset_slot]);
}

static void append_cursor_at(const Screen *screen, int col, GString *out)
{
    const Grid *grid = screen->grid;
    append_position(out, col, screen->modes.origin ? grid->row - grid->top : grid->row);
}

/* No movement reaches a pending wrap, so the last column is printed again. */
static void append_pending_wrap(Painter *painter)
{
    const Screen *screen = painter->screen;
    const Row *row = grid_cursor_row(screen->grid);
    int col = screen->cols - 1;
    if (row_cell(row, col).code == CODE_SPACER)
        col--;
    Cell cell = row_cell(row, col);

    append_cursor_at(screen, col, painter->out);
    painter_cell(painter, &cell);
    /* A blank there means that the whole row was erased since. */
    if (cell.code == CODE_BLANK)
        g_string_append(painter->out, " \033[1K");
}

/* Ends on the character printed last, so that a mark or a REP that follows finds it. */
static void append_last_printed(Painter *painter)
{
    const Screen *screen = painter->screen;
    int col = screen->grid->col - screen->last_width;
    append_cursor_at(screen, col, painter->out);
    if (screen->modes.insert)
        g_string_append_printf(painter->out, "\033[%dP", screen->last_width);
    painter_cell(painter, &grid_cursor_row(screen->grid)->cells[col]);
}

static void append_cursor_and_pen(Painter *painter)
{
    const Screen *screen = painter->screen;
    if (screen->grid->col == screen->cols)
        append_pending_wrap(painter);
    else
        append_cursor_at(screen, screen->grid->col, painter->out);

    append_charsets(screen, painter->out);
    painter_pen(painter, &screen->pen);
    if (screen->title[0])
        g_string_append_printf(painter->out, "\033]2;%s\033\\", screen->title);

    if (screen->last_width > 0)
        append_last_printed(painter);
    else if (screen->grid->col == screen->cols)
        g_string_append(painter->out, "\033\\"); /* does nothing, but no mark joins across it */
}

void screen_snapshot(const Screen *screen, int scrollback_lines, GString *out)
{
    Painter painter = { .screen = screen, .out = out };
    palette_append(screen, out);
    append_scrollback(&painter, scrollback_lines);
    append_grid(&painter, &screen->normal);
    append_alternate(&painter);
    modes_append(&screen->modes, out);
    append_cursor_and_pen(&painter);
    parser_append_pending(&screen->parser, out);
}
