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

static bool cell_is_blank(const Cell *cell)
{
    return cell->code == CODE_BLANK || cell->code == ' ';
}

static void cells_append(const Screen *screen, const Cell *cells, int count, GString *out)
{
    gsize text_end = out->len;
    for (int col = 0; col < count; col++) {
        if (cell_is_blank(&cells[col])) {
            g_string_append_c(out, ' ');
        } else {
            pool_append_code(&screen->pool, cells[col].code, out);
            text_end = out->len;
        }
    }
    g_string_truncate(out, text_end);
}

void screen_row_text(const Screen *screen, int row, GString *out)
{
    if (row >= 0 && row < screen->rows)
        cells_append(screen, screen->grid->rows[row].cells, screen->grid->rows[row].used, out);
}

void screen_typed_text(const Screen *screen, GString *out)
{
    const Row *row = &screen->grid->rows[screen->grid->row];
    int cursor = screen->grid->col;
    bool has_hint = false;
    /* Programs that draw their own cursor restyle the cell under it, so that one says nothing. */
    for (int col = cursor + 1; col < row->used; col++) {
        if (cell_is_blank(&row->cells[col]))
            continue;
        has_hint = row->cells[col].style.fg & (COLOR_BITS | FG_DIM);
        if (!has_hint)
            break;
    }
    cells_append(screen, row->cells, has_hint ? cursor : row->used, out);
}
