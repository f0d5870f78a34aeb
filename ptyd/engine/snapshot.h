#pragma once

#include "ptyd/screen/screen.h"

/*
 * Appends a snapshot with all of the scrollback, or else enough to fill most of `bytes_max`. The
 * visible screen is always there, whatever its size.
 */
void snapshot_within(const Screen *screen, gsize bytes_max, GString *out);
