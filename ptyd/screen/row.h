/* A visible row. Only its first `used` cells are stored, so erasing to the end costs nothing. */
#pragma once

#include "cell.h"

typedef struct {
    Cell *cells;  /* allocated when first written */
    guint32 fill; /* the background of the blanks after `used` */
    guint16 used;
    bool wrapped; /* continues the row above */
} Row;

static inline Cell row_cell(const Row *row, int col)
{
    return col < row->used ? row->cells[col] : cell_blank(row->fill);
}

static inline void row_reset(Row *row, guint32 background)
{
    *row = (Row){ .cells = row->cells, .fill = background };
}

/* In these, a wide character that loses one half becomes blanks of `background`. */

/* Returns the cells from `start` to `end`, all of which the caller must write. */
Cell *row_overwrite(Row *row, int cols, int start, int end, guint32 background);
void row_erase(Row *row, int cols, int start, int end, guint32 background);
void row_insert(Row *row, int cols, int at, int count, guint32 background);
void row_delete(Row *row, int cols, int at, int count, guint32 background);
