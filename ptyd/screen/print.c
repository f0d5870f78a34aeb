#include "print.h"

#include "cursor.h"
#include "width.h"

/* A character with its marks. The longest real one, a subdivision's flag, takes 28. */
#define CLUSTER_BYTES_MAX 64
#define UTF8_BYTES_MAX 4
/* Programs repeat within a row. */
#define REPEAT_MAX (2 * COLS_MAX)
#define REPEAT_ROWS_MAX 16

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

/* Moves the cursor over cells of its row, all of which the caller must write. */
static inline Cell *take_cells(Screen *screen, int count, bool insert)
{
    Grid *grid = screen->grid;
    Row *row = grid_cursor_row(grid);
    int start = grid->col;
    grid->col += count;
    if (insert)
        row_insert(row, screen->cols, start, count, model_background(screen));
    return row_overwrite(row, screen->cols, start, grid->col, model_background(screen));
}

/* False if the character is dropped. */
static inline bool make_room(Screen *screen, int width)
{
    if (screen->grid->col + width <= screen->cols)
        return true;
    if (screen->modes.wrap) {
        wrap(screen);
        return true;
    }
    screen->grid->col = screen->cols - 1;
    return width == 1;
}

/* Prints a character up to `count` times within one row, and returns how often it did. */
static inline int put(Screen *screen, guint32 code, int width, int count)
{
    screen->last_width = make_room(screen, width) ? width : 0;
    if (screen->last_width == 0)
        return 0;
    if (count > 1)
        count = MIN(count, (screen->cols - screen->grid->col) / width);

    Cell *cells = take_cells(screen, count * width, screen->modes.insert);
    for (int i = 0; i < count; i++) {
        *cells++ = (Cell){ code, screen->pen };
        if (width == 2)
            *cells++ = (Cell){ CODE_SPACER, screen->pen };
    }
    return count;
}

/* As in xterm.js, a mark with nothing to join takes a column of its own. */
static void put_lone_mark(Screen *screen, gunichar mark)
{
    if (screen->grid->col < screen->cols)
        *take_cells(screen, 1, false) = (Cell){ mark | CODE_NO_WIDTH, screen->pen };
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
    code = translate(screen, code);
    int width = width_of(code);
    if (width > 0)
        put(screen, width == 2 ? code | CODE_WIDE : code, width, 1);
    else if (screen->last_width > 0)
        join(screen, code);
    else
        put_lone_mark(screen, code);
}

const guint8 *print_ascii(Screen *screen, const guint8 *in, const guint8 *end)
{
    if (screen->charsets[screen->charset_slot] != CHARSET_ASCII) {
        print_character(screen, *in);
        return in + 1;
    }

    make_room(screen, 1);
    int room = MIN(end - in, screen->cols - screen->grid->col);
    int count = 1;
    while (count < room && print_is_ascii(in[count]))
        count++;

    Cell *cells = take_cells(screen, count, screen->modes.insert);
    const Cell blank = { .style = screen->pen };
    for (int i = 0; i < count; i++) {
        cells[i] = blank;
        cells[i].code = in[i];
    }
    screen->last_width = 1;
    return in + count;
}

void print_again(Screen *screen, int count)
{
    int width = screen->last_width;
    if (width == 0)
        return;
    guint32 code = last_printed(screen)->code;
    count = MIN(count, REPEAT_MAX);
    for (int row = 0; row < REPEAT_ROWS_MAX && count > 0 && screen->last_width > 0; row++)
        count -= put(screen, code, width, count);
}
