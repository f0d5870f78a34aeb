/* A row packed for the history: a byte for each ASCII cell, and a style only where it changes. */
#pragma once

#include "row.h"

typedef struct {
    guint16 size;  /* of `bytes` */
    guint16 cells; /* plain blanks follow these */
    bool wrapped;
    bool uses_pool;
    guint8 bytes[];
} Line;

/* Free the result with g_free(). */
Line *line_pack(const Row *row, int cols);
/* The row views `cells`, which must have room for the line's. */
Row line_unpack(const Line *line, Cell *cells);
