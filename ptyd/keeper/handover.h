/* Replacing the keeper's program while its pid, children and descriptors stay. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Returns only if it fails, and then nothing has changed. */
void handover_exec(const char *path, int listener, GError **error);

/* Whether this keeper was started by handover_exec(). */
bool handover_is_waiting(void);

/* Takes over the processes. Returns the listener, or -1. */
int handover_take(GError **error);
