/* A viewer's keys come by separate requests, so they may come late, early or twice. */
#pragma once

#include "ptyd/engine/viewers.h"

/* A call that fails does not use up its `seq`. */
bool keys_accept(Viewer *viewer, gint64 seq, GBytes *keys, GError **error);

/* Whether keys have waited too long for the ones before them. */
bool keys_are_stuck(const Viewer *viewer, gint64 now);

void keys_clear(Viewer *viewer);
