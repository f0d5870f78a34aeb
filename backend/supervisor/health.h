#pragma once

#include "ptyd/lib/error.h"

#include <stdbool.h>

/* Asks GET /api/v1/health as a client would. Fails with what the answer names as wrong. */
bool health_check(GError **error);
