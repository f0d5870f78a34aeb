#pragma once

#include "ptyd/screen/screen.h"

/* All of a screen's state as lines of text. describe.ts writes the same for xterm.js. */
char *describe_screen(const Screen *screen);
