/* Finds or makes CTERM_HOME. Both fill `instance`. */
#pragma once

#include "backend/supervisor/instance.h"

bool home_open(GError **error);
bool home_open_or_make(GError **error);

/* Waits for other commands that start or stop this instance. Returns the lock, or -1. */
int home_lock(GError **error);
