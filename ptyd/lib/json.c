#include "ptyd/lib/json.h"

#include "ptyd/lib/error.h"

#include <string.h>

/* Any number of this many digits fits in a json_int_t. */
#define INTEGER_DIGITS 18

const char *field_str(const json_t *object, const char *name)
{
    return json_string_value(json_object_get(object, name));
}

const char *field_str_or(const json_t *object, const char *name, const char *fallback)
{
    const char *value = field_str(object, name);
    return value ? value : fallback;
}

gint64 field_int(const json_t *object, const char *name)
{
    return field_int_or(object, name, 0);
}

gint64 field_int_or(const json_t *object, const char *name, gint64 fallback)
{
    const json_t *value = json_object_get(object, name);
    return json_is_integer(value) ? json_integer_value(value) : fallback;
}

bool field_bool(const json_t *object, const char *name)
{
    return json_is_true(json_object_get(object, name));
}

bool field_is(const json_t *object, const char *name, const char *expected)
{
    return expected && g_strcmp0(field_str(object, name), expected) == 0;
}

void field_set_str(json_t *object, const char *name, const char *value)
{
    if (value)
        json_object_set_new(object, name, json_text(value, -1));
    else
        json_object_del(object, name);
}

void field_set_int(json_t *object, const char *name, gint64 value)
{
    json_object_set_new(object, name, json_integer(value));
}

json_t *json_text(const char *bytes, gssize length)
{
    g_autofree char *valid = g_utf8_make_valid(bytes, length);
    return json_string_nocheck(valid);
}

static int append_piece(const char *piece, size_t length, void *out)
{
    g_string_append_len(out, piece, length);
    return 0;
}

void json_append_to(GString *out, const json_t *json)
{
    json_dump_callback(json, append_piece, out,
                       JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
}

char *json_to_string(const json_t *json)
{
    GString *out = g_string_new(NULL);
    json_append_to(out, json);
    return g_string_free(out, false);
}

/* The first place from `at` on that is not in a string. */
static gsize strings_skip(const char *text, gsize length, gsize at)
{
    while (at < length && text[at] == '"') {
        for (at++; at < length && text[at] != '"'; at++)
            at += text[at] == '\\';
        at++;
    }
    return at;
}

gsize json_count_values(const char *text, gsize length)
{
    gsize count = 1;
    for (gsize at = 0; (at = strings_skip(text, length, at)) < length; at++)
        count += text[at] == ',' || text[at] == '[' || text[at] == '{';
    return count;
}

/* JavaScript and PostgreSQL write whole numbers that jansson can only hold as reals. */
static json_t *large_numbers_load(const char *given, gsize length, size_t flags,
                                  json_error_t *problem)
{
    g_autoptr(GString) copy = g_string_new_len(given, length);
    char *text = copy->str;
    for (gsize at = 0; (at = strings_skip(text, length, at)) < length;) {
        gsize number = strspn(text + at, "0123456789+-.eE");
        gsize sign = text[at] == '-';
        if (number > INTEGER_DIGITS + sign
            && strspn(text + at + sign, "0123456789") + sign == number)
            memcpy(text + at + number - 2, (char[]){ 'e', '2' }, 2);
        at += MAX(number, 1);
    }
    return json_loadb(text, length, flags, problem);
}

json_t *json_parse(const char *text, gsize length, GError **error)
{
    json_error_t problem;
    size_t flags = JSON_ALLOW_NUL | JSON_DECODE_ANY;
    json_t *json = json_loadb(text, length, flags, &problem);
    if (!json && json_error_code(&problem) == json_error_numeric_overflow)
        json = large_numbers_load(text, length, flags, &problem);
    if (json)
        return json;
    if (json_error_code(&problem) == json_error_invalid_utf8)
        return fail(error, ERROR_MALFORMED, "The JSON is not valid UTF-8 at byte %d",
                    problem.position);
    return fail(error, ERROR_MALFORMED, "The JSON is malformed at line %d, column %d: %s",
                problem.line, problem.column, problem.text);
}

GStrv json_to_strv(const json_t *array)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    size_t index;
    json_t *entry;
    json_array_foreach(array, index, entry) {
        if (json_is_string(entry))
            g_strv_builder_add(builder, json_string_value(entry));
    }
    return g_strv_builder_end(builder);
}

json_t *json_from_strv(const char *const *strings)
{
    json_t *array = json_array();
    for (; *strings; strings++)
        json_array_append_new(array, json_text(*strings, -1));
    return array;
}
