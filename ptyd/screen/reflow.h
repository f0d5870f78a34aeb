/* Fits a buffer's lines to a new width. */
#pragma once

#include "line.h"

/* A buffer while it is resized: its history and rows as one list. */
typedef struct {
    GPtrArray *lines;  /* owns each Line, but has no free function */
    int cursor, saved; /* indexes into `lines` */
} Page;

/* Wraps each paragraph anew, except the cursor's: its program redraws that one. */
void reflow_wrap(Page *page, int old_cols, int cols);
/* Cuts off what no longer fits. */
void reflow_cut(Page *page, int cols);
