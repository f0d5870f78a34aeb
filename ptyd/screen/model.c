#include "model.h"

static void reset_pen_and_modes(Screen *screen)
{
    const Modes *old = &screen->modes;
    /* xterm.js keeps these through both kinds of reset. */
    screen->modes = (Modes){
        .wrap = true,
        .newline = old->newline,
        .cursor_blink = old->cursor_blink,
        .cursor_visible = old->cursor_visible,
        .mouse_tracking = old->mouse_tracking,
        .mouse_encoding = old->mouse_encoding,
    };
    screen->pen = (Style){ 0 };
    screen->charset_slot = 0;
    for (int slot = 0; slot < CHARSET_SLOTS; slot++)
        screen->charsets[slot] = CHARSET_ASCII;
    screen->grid->saved = (SavedCursor){ .charset = CHARSET_ASCII };
}

void model_soft_reset(Screen *screen)
{
    reset_pen_and_modes(screen);
    screen->modes.cursor_visible = true;
    screen->grid->top = 0;
    screen->grid->bottom = screen->rows - 1;
}

void model_reset(Screen *screen)
{
    scrollback_clear(&screen->scrollback);
    grid_close(&screen->alternate);
    grid_close(&screen->normal);
    grid_open(&screen->normal, screen->cols, screen->rows, 0);
    screen->grid = &screen->normal;
    reset_pen_and_modes(screen);
    screen->alternate.saved = screen->normal.saved;
    screen->modes.mouse_tracking = 0;
    screen->modes.mouse_encoding = 0;
}

static gsize mark_grid(Pool *pool, const Grid *grid)
{
    gsize marked = 0;
    for (int row = 0; row < grid->height; row++) {
        pool_mark(pool, grid->rows[row].cells, grid->rows[row].used);
        marked += grid->rows[row].used;
    }
    return marked;
}

static void sweep_pool(Screen *screen)
{
    Pool *pool = &screen->pool;
    gsize marked = mark_grid(pool, &screen->normal) + mark_grid(pool, &screen->alternate);
    pool_mark(pool, &(Cell){ .style = screen->pen }, 1);

    for (int i = 0; i < screen->scrollback.count; i++) {
        const Line *line = scrollback_line(&screen->scrollback, i);
        if (!line->uses_pool)
            continue;
        Cell cells[COLS_MAX];
        pool_mark(pool, cells, line_unpack(line, cells).used);
        marked += line->cells;
    }
    pool_sweep(pool, marked + screen->scrollback.count);
}

guint16 model_intern(Screen *screen, const char *text)
{
    if (pool_wants_sweep(&screen->pool))
        sweep_pool(screen);
    return pool_add(&screen->pool, text);
}

void model_reply(Screen *screen, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reply = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (screen->handlers.reply)
        screen->handlers.reply(reply, strlen(reply), screen->data);
}
