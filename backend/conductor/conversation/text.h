/* Making agents' text fit to store and show. */
#pragma once

#include "ptyd/lib/json.h"
#include "ptyd/lib/plain_text.h"

#define SHORT_BYTES_MAX 1024

/* An id, name or path that may go into a session's state. NULL if it is too long to be one. */
const char *field_short(const json_t *object, const char *name);

/* JSON as an agent wrote it. NUL, lone surrogates and bad UTF-8, which PostgreSQL refuses,
 * become U+FFFD. NULL if it is no JSON object. */
json_t *agent_json_parse(const char *bytes, gsize length);

/* A copy of about `bytes` at most, or the value itself, with a new reference, if it fits. */
json_t *json_cut(json_t *value, gssize bytes);

/* On one line, and ending in an ellipsis if it has more than `characters`. */
char *text_line(const char *text, glong characters);

/* What stands between <tag> and </tag>, or NULL. */
char *text_in_tag(const char *text, const char *tag);

/* The same, for text in which the agent has escaped <, > and &. */
char *text_in_escaped_tag(const char *text, const char *tag);

gint64 time_parse(const char *text, gint64 fallback_ms);
char *time_text(gint64 ms);
