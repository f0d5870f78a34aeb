/* One of the two buffers, normal and alternate: its rows and what it keeps of its own. */
#pragma once

#include "ptyd/lib/terminal_limits.h"
#include "row.h"

#define TAB_WIDTH 8

/* Each is the final byte of the sequence that selects it. */
typedef enum {
    CHARSET_ASCII = 'B',
    CHARSET_BRITISH = 'A',
    CHARSET_LINES = '0',
} Charset;

typedef struct {
    int col, row;
    guint32 fg, bg;
    Charset charset;
} SavedCursor;

typedef struct {
    Row *rows; /* NULL while the alternate buffer is not shown */
    int height;
    int col, row;    /* the cursor; `col` equals the width while a wrap is pending */
    int top, bottom; /* the scroll region, both inside it */
    SavedCursor saved;
    bool tabs[COLS_MAX];
} Grid;

/* Gives it blank rows, a whole-screen region and the usual tabs. The saved cursor stays. */
void grid_open(Grid *grid, int cols, int rows, guint32 background);
void grid_close(Grid *grid);

/* Both move the rows from `top` to the end of the scroll region. */
void grid_scroll_up(Grid *grid, int top, int count, guint32 background);
void grid_scroll_down(Grid *grid, int top, int count, guint32 background);

static inline Row *grid_cursor_row(const Grid *grid)
{
    return &grid->rows[grid->row];
}
