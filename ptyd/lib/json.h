/* Small additions to jansson. The readers accept a NULL object and a key of any type. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

const char *field_str(const json_t *object, const char *name);
const char *field_str_or(const json_t *object, const char *name, const char *fallback);
gint64 field_int(const json_t *object, const char *name);
gint64 field_int_or(const json_t *object, const char *name, gint64 fallback);
bool field_bool(const json_t *object, const char *name);
bool field_is(const json_t *object, const char *name, const char *expected);

/* Sets the key, or removes it when `value` is NULL. */
void field_set_str(json_t *object, const char *name, const char *value);
void field_set_int(json_t *object, const char *name, gint64 value);

/* A string from any bytes: invalid UTF-8 and NUL become U+FFFD. A negative length means strlen. */
json_t *json_text(const char *bytes, gssize length);

/* Compact text on one line. */
char *json_to_string(const json_t *json);
void json_append_to(GString *out, const json_t *json);

/* About how many values the text has. Each takes some hundred bytes once it is parsed. */
gsize json_count_values(const char *text, gsize length);

/* Strings may hold NUL; fields_check() refuses it where it is not wanted. */
json_t *json_parse(const char *text, gsize length, GError **error);

/* A NULL-terminated vector of an array's strings, and back. */
GStrv json_to_strv(const json_t *array);
json_t *json_from_strv(const char *const *strings);
