/* Operating System Commands: the title, links, colours, and signals for the screen's owner. */
#pragma once

#include "model.h"

/* `command` is what stands between OSC and its terminator. */
void osc_run(Screen *screen, const char *command);
