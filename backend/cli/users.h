#pragma once

#include "ptyd/lib/error.h"

#include <stdbool.h>

/* If there is no admin yet, prints a new one-time link that makes the first admin. */
bool setup_link_offer(GError **error);
