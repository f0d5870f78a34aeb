/* The colours that a program may set and ask for: 256 indexed ones, text, background, cursor. */
#pragma once

#include "model.h"

/* False if this OSC is not about colours. */
bool palette_run(Screen *screen, int number, const char *text);
/* Appends what sets the colours that the program has set. */
void palette_append(const Screen *screen, GString *out);
