#pragma once

#include <glib.h>

/* The real path of a folder that this account can enter. `path` may start at its home, as ~. */
char *folder_resolve(const char *path, const char *field, GError **error);
