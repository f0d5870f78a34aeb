#include "screen.h"

#include "model.h"

Screen *screen_new(int cols, int rows, const ScreenHandlers *handlers, void *data)
{
    Screen *screen = g_new0(Screen, 1);
    screen->cols = CLAMP(cols, COLS_MIN, COLS_MAX);
    screen->rows = CLAMP(rows, ROWS_MIN, ROWS_MAX);
    screen->modes.cursor_visible = true;
    screen->title = g_strdup("");
    screen->data = data;
    if (handlers)
        screen->handlers = *handlers;
    parser_init(&screen->parser);
    pool_init(&screen->pool);
    model_reset(screen);
    return screen;
}

void screen_free(Screen *screen)
{
    if (!screen)
        return;
    grid_close(&screen->normal);
    grid_close(&screen->alternate);
    scrollback_clear(&screen->scrollback);
    parser_clear(&screen->parser);
    pool_clear(&screen->pool);
    g_free(screen->palette);
    g_free(screen->title);
    g_free(screen);
}

void screen_feed(Screen *screen, const char *bytes, gsize length)
{
    if (length > 0)
        parser_feed(screen, (const guint8 *)bytes, (const guint8 *)bytes + length);
}

ScreenState screen_state(const Screen *screen)
{
    return (ScreenState){
        .cols = screen->cols,
        .rows = screen->rows,
        .cursor_col = MIN(screen->grid->col, screen->cols - 1),
        .cursor_row = screen->grid->row,
        .cursor_visible = screen->modes.cursor_visible,
        .alternate = screen->grid == &screen->alternate,
        .bracketed_paste = screen->modes.bracketed_paste,
    };
}

const char *screen_title(const Screen *screen)
{
    return screen->title;
}

void screen_row_text(const Screen *screen, int row, bool blank_dim, GString *out)
{
    if (row < 0 || row >= screen->rows)
        return;

    const Row *source = &screen->grid->rows[row];
    gsize text_end = out->len;
    for (int col = 0; col < source->used; col++) {
        const Cell *cell = &source->cells[col];
        bool blanked = blank_dim && (cell->style.fg & FG_DIM);
        if (blanked || cell->code == CODE_BLANK || cell->code == ' ') {
            g_string_append_c(out, ' ');
        } else {
            pool_append_code(&screen->pool, cell->code, out);
            text_end = out->len;
        }
    }
    g_string_truncate(out, text_end);
}
