#pragma once

#include "ptyd/screen/screen.h"

/* Appends a snapshot with about as much scrollback as fits in `bytes_max`, which may be none. */
void snapshot_within(const Screen *screen, gsize bytes_max, GString *out);
