/* The instance's own copy of cterm, so that nothing runs from a checkout. */
#pragma once

#include "ptyd/lib/error.h"

#include <stdbool.h>

/* The folder that holds this program's libexec/ and share/. */
char *prefix_source(void);

/* Brings the copy up to date. Each file is replaced in one step, as sessions may be using it. */
bool prefix_update(bool *has_changed, GError **error);
