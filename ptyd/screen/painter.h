/* Writes rows as the escape sequences that draw them, from the top of a blank screen down. */
#pragma once

#include "model.h"

typedef struct {
    const Screen *screen;
    GString *out;
    Style pen; /* of the terminal that reads `out` */
    gsize link_bytes;
    bool started;
    Cell last_cell; /* of the row painted last */
} Painter;

/* The first row is painted at the home position. Clear `started` to begin another buffer. */
void painter_row(Painter *painter, const Row *row);
void painter_pen(Painter *painter, const Style *style);
void painter_cell(Painter *painter, const Cell *cell);
