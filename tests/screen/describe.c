#include "describe.h"

#include "ptyd/screen/model.h"

static void describe_style(const Screen *screen, const Style *style, GString *out)
{
    /* xterm.js keeps an underline's colour only where there is an underline. */
    guint16 color = style->bg & BG_UNDERLINE ? style->underline_color : 0;
    g_string_append_printf(out, "{%x %x%s %s}", style->fg, style->bg,
                           pool_text(&screen->pool, color), pool_text(&screen->pool, style->link));
}

static void describe_code(const Screen *screen, guint32 code, GString *out)
{
    if (code == CODE_BLANK || code == CODE_SPACER) {
        g_string_append(out, code == CODE_BLANK ? "∅" : "‹");
        return;
    }
    if (code & CODE_NO_WIDTH)
        g_string_append(out, "◌");
    pool_append_code(&screen->pool, code, out);
}

static void describe_row(const Screen *screen, const Row *row, GString *out)
{
    int end = row->fill ? screen->cols : row->used;
    while (end > 0 && row_cell(row, end - 1).code == CODE_BLANK && !row_cell(row, end - 1).style.bg)
        end--;

    g_string_append(out, row->wrapped ? "↪" : "|");
    Style style = { 0 };
    for (int col = 0; col < end; col++) {
        Cell cell = row_cell(row, col);
        if (!(cell.style.bg & BG_UNDERLINE))
            cell.style.underline_color = 0;
        if (!style_equal(&cell.style, &style))
            describe_style(screen, &cell.style, out);
        style = cell.style;
        describe_code(screen, cell.code, out);
    }
    g_string_append_c(out, '\n');
}

static void describe_grid(const Screen *screen, const Grid *grid, GString *out)
{
    for (int row = 0; row < grid->height; row++)
        describe_row(screen, &grid->rows[row], out);
    g_string_append_printf(out, "row %d, region %d-%d, tabs", grid->row, grid->top, grid->bottom);
    for (int col = 1; col < screen->cols; col++) {
        if (grid->tabs[col])
            g_string_append_printf(out, " %d", col);
    }
    const SavedCursor *saved = &grid->saved;
    g_string_append_printf(out, "\nsaved %d,%d %x %x %c\n", saved->col, saved->row, saved->fg,
                           saved->bg, saved->charset);
}

static void describe_modes(const Modes *modes, GString *out)
{
    g_string_append_printf(out, "insert %d, newline %d, cursor keys %d, keypad %d, paste %d\n",
                           modes->insert, modes->newline, modes->cursor_keys, modes->keypad,
                           modes->bracketed_paste);
    g_string_append_printf(out, "origin %d, wrap %d, reverse wrap %d, synchronized %d\n",
                           modes->origin, modes->wrap, modes->reverse_wrap, modes->synchronized);
    g_string_append_printf(out, "focus %d, mouse %d %d\n", modes->focus, modes->mouse_tracking,
                           modes->mouse_encoding);
    g_string_append_printf(out, "cursor visible %d, blink %d, style %d\n", modes->cursor_visible,
                           modes->cursor_blink, modes->cursor_style);
}

char *describe_screen(const Screen *screen)
{
    GString *out = g_string_new(NULL);
    for (int i = 0; i < screen->scrollback.count; i++) {
        Cell cells[COLS_MAX];
        Row row = line_unpack(scrollback_line(&screen->scrollback, i), cells);
        describe_row(screen, &row, out);
    }
    describe_grid(screen, &screen->normal, out);
    if (screen->grid == &screen->alternate)
        describe_grid(screen, &screen->alternate, out);

    g_string_append_printf(out, "column %d, pen ", screen->grid->col);
    describe_style(screen, &screen->pen, out);
    const Charset *charsets = screen->charsets;
    g_string_append_printf(out, "\ncharset %d of %c%c%c%c\n", screen->charset_slot, charsets[0],
                           charsets[1], charsets[2], charsets[3]);
    describe_modes(&screen->modes, out);
    g_string_append_printf(out, "title %s", screen->title);
    return g_string_free(out, FALSE);
}
