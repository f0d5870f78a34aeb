/* Puts text at the cursor. */
#pragma once

#include "model.h"

static inline bool print_is_ascii(guint8 byte)
{
    return byte >= ' ' && byte <= '~';
}

/* Prints the run of printable ASCII that starts at `in`, and returns where it ends. */
const guint8 *print_ascii(Screen *screen, const guint8 *in, const guint8 *end);
void print_character(Screen *screen, gunichar code);
/* REP. */
void print_again(Screen *screen, int count);
