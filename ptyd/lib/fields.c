#include "ptyd/lib/fields.h"

#include "ptyd/lib/uuid.h"

#include <string.h>

const Field *fields_find(const Field *fields, const char *name)
{
    for (const Field *field = fields; field && field->name; field++) {
        if (strcmp(field->name, name) == 0)
            return field;
    }
    return NULL;
}

static bool length_check(const Field *field, const json_t *value, GError **error)
{
    const char *text = json_string_value(value);
    gint64 characters = 0;
    for (size_t at = 0, size = json_string_length(value); at < size; at++)
        characters += (text[at] & 0xC0) != 0x80;

    if (characters == 0 && field->min > 0)
        return fail_field(error, field->name, "%s must not be empty", field->name);
    if (characters < field->min)
        return fail_field(error, field->name, "%s must have at least %ld characters", field->name,
                          field->min);
    if (characters > field->max)
        return fail_field(error, field->name, "%s has %ld characters; the limit is %ld",
                          field->name, characters, field->max);
    return true;
}

static bool time_is_valid(const char *text)
{
    /* GLib reads all of ISO 8601, which is more than PostgreSQL does. */
    const char *rfc_3339 = "^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?"
                           "(Z|[+-](0\\d|1[0-5]):\\d\\d)$";
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text, NULL);
    return time && g_regex_match_simple(rfc_3339, text, G_REGEX_DOLLAR_ENDONLY, 0);
}

static bool string_check(const Field *field, const json_t *value, GError **error)
{
    const char *name = field->name;
    const char *text = json_string_value(value);
    if (!text)
        return fail_field(error, name, "%s must be a string", name);
    if (field->type != FIELD_TYPE_KEYS && strlen(text) != json_string_length(value))
        return fail_field(error, name, "%s must not contain a NUL character", name);

    switch (field->type) {
    case FIELD_TYPE_UUID:
        return uuid_is_valid(text) || fail_field(error, name, "%s must be a UUID", name);
    case FIELD_TYPE_TIME:
        return time_is_valid(text)
               || fail_field(error, name, "%s must be a time such as 2030-01-31T09:00:00Z", name);
    case FIELD_TYPE_CHOICE: {
        if (g_strv_contains(field->choices, text))
            return true;
        g_autofree char *choices = g_strjoinv(", ", (char **)field->choices);
        return fail_field(error, name, "%s must be one of: %s", name, choices);
    }
    default:
        return length_check(field, value, error);
    }
}

static bool value_check(const Field *field, const json_t *value, GError **error)
{
    const char *name = field->name;
    if (field->type == FIELD_TYPE_BOOL)
        return json_is_boolean(value) || fail_field(error, name, "%s must be true or false", name);
    if (field->type == FIELD_TYPE_OBJECT)
        return json_is_object(value) || fail_field(error, name, "%s must be an object", name);
    if (field->type != FIELD_TYPE_INT)
        return string_check(field, value, error);

    gint64 number = json_integer_value(value);
    if (json_is_integer(value) && number >= field->min && number <= field->max)
        return true;
    return fail_field(error, name, "%s must be a whole number from %ld to %ld", name, field->min,
                      field->max);
}

static bool list_check(const Field *field, const json_t *list, GError **error)
{
    if (!json_is_array(list) || json_array_size(list) > field->list_of)
        return fail_field(error, field->name, "%s must be a list of at most %u entries",
                          field->name, field->list_of);
    size_t index;
    json_t *entry;
    json_array_foreach(list, index, entry) {
        if (!value_check(field, entry, error))
            return false;
    }
    return true;
}

static bool map_check(const Field *field, json_t *map, GError **error)
{
    if (!json_is_object(map) || json_object_size(map) > field->map_of)
        return fail_field(error, field->name, "%s must be an object of at most %u entries",
                          field->name, field->map_of);
    const char *key;
    json_t *entry;
    json_object_foreach(map, key, entry) {
        if (!value_check(field, entry, error))
            return false;
    }
    return true;
}

static bool field_check(const Field *field, json_t *args, GError **error)
{
    json_t *value = json_object_get(args, field->name);
    if (!value || json_is_null(value)) {
        json_object_del(args, field->name);
        return field->optional || fail_field(error, field->name, "%s is required", field->name);
    }
    if (field->list_of)
        return list_check(field, value, error);
    if (field->map_of)
        return map_check(field, value, error);
    return value_check(field, value, error);
}

bool fields_check(const Field *fields, json_t *args, GError **error)
{
    if (!json_is_object(args))
        return fail(error, ERROR_INVALID, "Expected a JSON object");

    const char *key;
    json_t *value;
    json_object_foreach(args, key, value) {
        if (!fields_find(fields, key)) {
            g_autofree char *shown = g_utf8_substring(key, 0, MIN(g_utf8_strlen(key, -1), 80));
            return fail_field(error, shown, "%s is not a field of this call", shown);
        }
    }
    for (const Field *field = fields; field && field->name; field++) {
        if (!field_check(field, args, error))
            return false;
    }
    return true;
}

static json_t *value_from_text(const Field *field, const char *text)
{
    gint64 number;
    if (field->type == FIELD_TYPE_INT
        && g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, &number, NULL))
        return json_integer(number);
    if (field->type == FIELD_TYPE_BOOL && g_strv_contains(CHOICES("true", "false"), text))
        return json_boolean(strcmp(text, "true") == 0);
    return json_string(text);
}

bool field_add_from_text(const Field *field, json_t *args, const char *text, GError **error)
{
    g_autoptr(json_t) value = value_from_text(field, text);
    if (!value)
        return fail_field(error, field->name, "%s is not valid UTF-8", field->name);

    json_t *known = json_object_get(args, field->name);
    if (known && !field->list_of)
        return fail_field(error, field->name, "%s is given twice", field->name);
    if (known)
        json_array_append(known, value);
    else
        json_object_set_new(args, field->name, json_pack(field->list_of ? "[O]" : "O", value));
    return true;
}

static json_t *value_schema(const Field *field)
{
    json_int_t min = field->min, max = field->max;
    switch (field->type) {
    case FIELD_TYPE_INT:
        return json_pack("{s:s, s:I, s:I}", "type", "integer", "minimum", min, "maximum", max);
    case FIELD_TYPE_BOOL:
        return json_pack("{s:s}", "type", "boolean");
    case FIELD_TYPE_OBJECT:
        return json_pack("{s:s}", "type", "object");
    case FIELD_TYPE_UUID:
        return json_pack("{s:s, s:s}", "type", "string", "format", "uuid");
    case FIELD_TYPE_TIME:
        return json_pack("{s:s, s:s}", "type", "string", "format", "date-time");
    case FIELD_TYPE_CHOICE:
        return json_pack("{s:s, s:o}", "type", "string", "enum", json_from_strv(field->choices));
    default:
        return json_pack("{s:s, s:I, s:I}", "type", "string", "minLength", min, "maxLength", max);
    }
}

json_t *field_schema(const Field *field)
{
    json_t *schema = value_schema(field);
    if (field->list_of)
        schema = json_pack("{s:s, s:o, s:i}", "type", "array", "items", schema, "maxItems",
                           field->list_of);
    if (field->map_of)
        schema = json_pack("{s:s, s:o, s:i}", "type", "object", "additionalProperties", schema,
                           "maxProperties", field->map_of);
    field_set_str(schema, "description", field->doc);
    return schema;
}

json_t *fields_schema(const Field *fields)
{
    json_t *properties = json_object();
    json_t *required = json_array();
    for (const Field *field = fields; field && field->name; field++) {
        json_object_set_new(properties, field->name, field_schema(field));
        if (!field->optional)
            json_array_append_new(required, json_string(field->name));
    }
    return json_pack("{s:s, s:o, s:o, s:b}", "type", "object", "properties", properties, "required",
                     required, "additionalProperties", false);
}
