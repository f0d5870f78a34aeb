/* The lines that left the top of the screen, in a ring that grows as it fills. */
#pragma once

#include "line.h"

typedef struct {
    Line **lines;
    int capacity, first, count;
    gsize bytes;
} Scrollback;

/* Takes the line, and drops the oldest ones past the limits. */
void scrollback_push(Scrollback *scrollback, Line *line);
/* 0 is the oldest. */
Line *scrollback_line(const Scrollback *scrollback, int index);
/* Moves every line to the end of `lines`. */
void scrollback_drain(Scrollback *scrollback, GPtrArray *lines);
void scrollback_clear(Scrollback *scrollback);
