/* Making agents' text fit to store and show. */
#pragma once

#include "ptyd/lib/json.h"

/* JSON as an agent wrote it. NUL, lone surrogates and bad UTF-8, which PostgreSQL refuses,
 * become U+FFFD. NULL if it is no JSON object. */
json_t *agent_json_parse(const char *bytes, gsize length);

/* A copy of about `bytes` at most, or the value itself, with a new reference, if it fits. */
json_t *json_cut(json_t *value, gssize bytes);

/* On one line, and ending in an ellipsis if it has more than `characters`. */
char *text_line(const char *text, glong characters);

/* Without terminal escape sequences. */
char *text_plain(const char *text);

/* Only the letters and digits, in one normal form: what survives an input box. */
char *text_essence(const char *text);

/* What stands between <tag> and </tag>, or NULL. */
char *text_in_tag(const char *text, const char *tag);

gint64 time_parse(const char *text, gint64 fallback_ms);
char *time_text(gint64 ms);
