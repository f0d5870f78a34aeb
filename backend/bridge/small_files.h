/* Files that are read and replaced whole. */
#pragma once

#include "ptyd/lib/json.h"

/* UTF-8 text without NUL, from a regular file of at most `limit` bytes. */
char *small_file_read(const char *path, gsize limit, GError **error);

/* NULL unless the file holds JSON. */
json_t *small_file_json(const char *path);

/* Names a text, so that a writer can tell whether the file is still what it read. */
char *small_file_version(const char *text);

/*
 * Replaces the text of the file that `path` leads to in one step, keeping its mode and group,
 * unless it has changed since `version`. A file that already has the text is left alone.
 */
bool small_file_replace(const char *path, const char *text, const char *version, gsize limit,
                        GError **error);
