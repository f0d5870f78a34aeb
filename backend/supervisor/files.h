#pragma once

#include "ptyd/lib/error.h"

#include <stdbool.h>
#include <sys/types.h>

/* Makes the folder if it is missing, and sets its mode. Refuses a link, or a stranger's folder. */
bool folder_ensure(const char *path, mode_t mode, uid_t owner, GError **error);

/* Removes a file or a whole folder, without following links. A missing path is no error. */
bool tree_remove(const char *path, GError **error);

/* Replaces the file in one step. */
bool file_write(const char *path, const char *text, mode_t mode, GError **error);

/* The file's text without surrounding space, or NULL. */
char *file_read_trimmed(const char *path);

/* Waits for the lock, which lasts until every copy of the returned descriptor is closed. */
int file_lock(const char *path, GError **error);
