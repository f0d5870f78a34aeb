#pragma once

#include <glib.h>

/* The columns that xterm.js's Unicode 11 addon gives a character: 0, 1 or 2. */
int width_of(gunichar code);
