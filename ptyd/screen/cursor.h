/* Moves the cursor, and scrolls when it passes the edge of the scroll region. */
#pragma once

#include "model.h"

/* Ends a pending wrap, and in origin mode brings the cursor into the region. */
void cursor_confine(Screen *screen);
/* In origin mode `row` counts from the top of the region. */
void cursor_set(Screen *screen, int col, int row);
void cursor_move(Screen *screen, int cols, int rows);
void cursor_up(Screen *screen, int count);
void cursor_down(Screen *screen, int count);
void cursor_backspace(Screen *screen);
/* Backwards if `count` is negative. */
void cursor_tab(Screen *screen, int count);

/* One row down in the same column. */
void cursor_advance_row(Screen *screen);
void cursor_line_feed(Screen *screen);
void cursor_index(Screen *screen);
void cursor_reverse_index(Screen *screen);

void cursor_save(Screen *screen);
void cursor_restore(Screen *screen);
