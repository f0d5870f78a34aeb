#include "print.h"

#include "cursor.h"
#include "width.h"

/* A character with its marks. The longest real one, a subdivision's flag, takes 28. */
#define CLUSTER_BYTES_MAX 64
#define UTF8_BYTES_MAX 4
/* Programs repeat within a row. */
#define REPEAT_MAX (2 * COLS_MAX)

/* DEC Special Graphics, from ` to ~. */
static const gunichar line_drawing[] = U"◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·";

static gunichar translate(const Screen *screen, gunichar code)
{
    Charset charset = screen->charsets[screen->charset_slot];
    if (charset == CHARSET_LINES && code >= '`' && code <= '~')
        return line_drawing[code - '`'];
    if (charset == CHARSET_BRITISH && code == '#')
        return U'£';
    return code;
}

static void wrap(Screen *screen)
{
    Grid *grid = screen->grid;
    row_erase(grid_cursor_row(grid), screen->cols, grid->col, screen->cols,
              model_background(screen));
    grid->col = 0;
    cursor_advance_row(screen);
    grid_cursor_row(grid)->wrapped = true;
}

static void put(Screen *screen, guint32 code, int width)
{
    Grid *grid = screen->grid;
    guint32 background = model_background(screen);
    screen->last_width = 0;

    /* As in xterm.js, a mark with nothing to join takes a column of its own. */
    int columns = MAX(width, 1);
    if (grid->col + columns > screen->cols) {
        if (width == 0)
            return;
        if (screen->modes.wrap) {
            wrap(screen);
        } else {
            grid->col = screen->cols - 1;
            if (width == 2)
                return;
        }
    }

    Row *row = grid_cursor_row(grid);
    if (screen->modes.insert && width > 0)
        row_insert(row, screen->cols, grid->col, width, background);
    Cell *cells = row_overwrite(row, screen->cols, grid->col, grid->col + columns, background);
    cells[0] = (Cell){ code, screen->pen };
    if (width == 2)
        cells[1] = (Cell){ CODE_SPACER, screen->pen };
    grid->col += columns;
    screen->last_width = width;
}

static Cell *last_printed(const Screen *screen)
{
    return &grid_cursor_row(screen->grid)->cells[screen->grid->col - screen->last_width];
}

static void join(Screen *screen, gunichar mark)
{
    Cell *cell = last_printed(screen);
    char text[CLUSTER_BYTES_MAX + UTF8_BYTES_MAX + 1];
    guint32 value = cell->code & CODE_VALUE;
    gsize length = cell->code & CODE_CLUSTER
                       ? g_strlcpy(text, pool_text(&screen->pool, value), sizeof(text))
                       : (gsize)g_unichar_to_utf8(value, text);
    length += g_unichar_to_utf8(mark, text + length);
    if (length > CLUSTER_BYTES_MAX)
        return;
    text[length] = '\0';

    guint16 id = model_intern(screen, text);
    if (id)
        cell->code = (cell->code & CODE_WIDE) | CODE_CLUSTER | id;
}

void print_character(Screen *screen, gunichar code)
{
    static const guint32 width_flags[] = { CODE_NO_WIDTH, 0, CODE_WIDE };
    code = translate(screen, code);
    int width = width_of(code);
    if (width == 0 && screen->last_width > 0)
        join(screen, code);
    else
        put(screen, code | width_flags[width], width);
}

const guint8 *print_ascii(Screen *screen, const guint8 *in, const guint8 *end)
{
    Grid *grid = screen->grid;
    if (grid->col == screen->cols || screen->modes.insert
        || screen->charsets[screen->charset_slot] != CHARSET_ASCII) {
        print_character(screen, *in);
        return in + 1;
    }

    int room = MIN(end - in, screen->cols - grid->col);
    int count = 1;
    while (count < room && print_is_ascii(in[count]))
        count++;

    Cell *cells = row_overwrite(grid_cursor_row(grid), screen->cols, grid->col, grid->col + count,
                                model_background(screen));
    const Cell blank = { .style = screen->pen };
    for (int i = 0; i < count; i++) {
        cells[i] = blank;
        cells[i].code = in[i];
    }
    grid->col += count;
    screen->last_width = 1;
    return in + count;
}

void print_again(Screen *screen, int count)
{
    int width = screen->last_width;
    if (width == 0)
        return;
    guint32 code = last_printed(screen)->code;
    for (int i = 0; i < MIN(count, REPEAT_MAX); i++)
        put(screen, code, width);
}
