/* Field tables: one declaration checks a call's arguments and describes them as JSON Schema. */
#pragma once

#include "ptyd/lib/error.h"
#include "ptyd/lib/json.h"

typedef enum {
    FIELD_TYPE_TEXT,
    FIELD_TYPE_KEYS,
    FIELD_TYPE_INT,
    FIELD_TYPE_BOOL,
    FIELD_TYPE_UUID,
    FIELD_TYPE_TIME,
    FIELD_TYPE_CHOICE,
    FIELD_TYPE_OBJECT, /* passed on, to a table that knows its keys */
} FieldType;

typedef struct {
    const char *name;
    FieldType type;
    gint64 min, max; /* characters of text, or the range of a number */
    const char *const *choices;
    bool optional; /* may be absent or null */
    guint list_of; /* if set, an array of at most this many such values */
    guint map_of;  /* if set, an object of at most this many such values */
    const char *doc;
} Field;

/* Further members follow as designators: FIELD_UUID("project_id", .optional = true). */
/* clang-format off */
#define FIELDS(...) ((const Field[]){ __VA_ARGS__, { 0 } })
#define CHOICES(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define FIELD_TEXT(key, low, high, ...) { key, FIELD_TYPE_TEXT, low, high, __VA_ARGS__ }
#define FIELD_KEYS(key, low, high, ...) { key, FIELD_TYPE_KEYS, low, high, __VA_ARGS__ }
#define FIELD_INT(key, low, high, ...) { key, FIELD_TYPE_INT, low, high, __VA_ARGS__ }
#define FIELD_BOOL(key, ...) { key, FIELD_TYPE_BOOL, __VA_ARGS__ }
#define FIELD_OBJECT(key, ...) { key, FIELD_TYPE_OBJECT, __VA_ARGS__ }
#define FIELD_UUID(key, ...) { key, FIELD_TYPE_UUID, __VA_ARGS__ }
#define FIELD_TIME(key, ...) { key, FIELD_TYPE_TIME, __VA_ARGS__ }
#define FIELD_CHOICE(key, names, ...) { key, FIELD_TYPE_CHOICE, .choices = (names), __VA_ARGS__ }
/* clang-format on */

const Field *fields_find(const Field *fields, const char *name);

/*
 * Refuses unknown, missing and ill-typed keys, and NUL anywhere but in FIELD_KEYS. Removes keys
 * that are null. A NULL table allows no keys.
 */
bool fields_check(const Field *fields, json_t *args, GError **error);

/* Adds a value from a URL to `args`, as the field's type where the text spells one. */
bool field_add_from_text(const Field *field, json_t *args, const char *text, GError **error);

json_t *field_schema(const Field *field);
json_t *fields_schema(const Field *fields);
