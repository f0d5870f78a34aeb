#include "backend/conductor/conversation/text.h"

#include <string.h>

#define ESCAPE_CHARS 6
#define VALUES_MAX 500000
/* Deeper values are no use on a card, and PostgreSQL parses them recursively. */
#define DEPTH_MAX 64
/* Short values, such as a path beside a file's content, are kept whatever came before them. */
#define SHORT_BYTES 300
#define KEYS_KEPT 20
#define ENTRY_BYTES 8

static int escape_read(const char *at, const char *end)
{
    if (end - at < ESCAPE_CHARS || at[0] != '\\' || at[1] != 'u')
        return -1;
    int unit = 0;
    for (int index = 2; index < ESCAPE_CHARS && unit >= 0; index++) {
        int digit = g_ascii_xdigit_value(at[index]);
        unit = digit < 0 ? -1 : unit * 16 + digit;
    }
    return unit;
}

static void escapes_mend(char *text)
{
    const char *end = text + strlen(text);
    for (char *at = text; (at = strchr(at, '\\')) && at[1];) {
        int unit = escape_read(at, end);
        bool is_high = unit >> 10 == 0xD800 >> 10;
        if (is_high && escape_read(at + ESCAPE_CHARS, end) >> 10 == 0xDC00 >> 10) {
            at += 2 * ESCAPE_CHARS;
            continue;
        }
        if (unit == 0 || unit >> 11 == 0xD800 >> 11)
            memcpy(at + 2, (char[]){ 'f', 'f', 'f', 'd' }, 4);
        at += 2;
    }
}

const char *field_short(const json_t *object, const char *name)
{
    const json_t *value = json_object_get(object, name);
    return json_string_length(value) <= SHORT_BYTES_MAX ? json_string_value(value) : NULL;
}

json_t *agent_json_parse(const char *bytes, gsize length)
{
    if (length > VALUES_MAX && json_count_values(bytes, length) > VALUES_MAX)
        return NULL;

    g_autofree char *text = g_utf8_make_valid(bytes, length);
    escapes_mend(text);
    g_autoptr(json_t) json = json_parse(text, strlen(text), NULL);
    return json_is_object(json) ? g_steal_pointer(&json) : NULL;
}

static json_t *value_cut(json_t *value, gssize *room, int depth);

static json_t *string_cut(json_t *value, gssize *room)
{
    const char *text = json_string_value(value);
    gssize length = json_string_length(value);
    gssize kept = MAX(*room, SHORT_BYTES);
    *room -= MIN(length, kept);
    if (length <= kept)
        return json_incref(value);
    while ((text[kept] & 0xC0) == 0x80)
        kept--;
    return json_stringn_nocheck(text, kept);
}

static json_t *array_cut(json_t *value, gssize *room, int depth)
{
    g_autoptr(json_t) copy = json_array();
    bool is_same = true;
    size_t index;
    json_t *entry;
    json_array_foreach(value, index, entry) {
        if (*room <= 0)
            return g_steal_pointer(&copy);
        json_t *cut = value_cut(entry, room, depth + 1);
        is_same &= cut == entry;
        json_array_append_new(copy, cut);
    }
    return is_same ? json_incref(value) : g_steal_pointer(&copy);
}

static json_t *object_cut(json_t *value, gssize *room, int depth)
{
    g_autoptr(json_t) copy = json_object();
    bool is_same = true;
    const char *key;
    json_t *entry;
    json_object_foreach(value, key, entry) {
        bool is_kept_anyway = depth < 2 && json_object_size(copy) < KEYS_KEPT;
        *room -= strlen(key);
        if (*room <= 0 && (!is_kept_anyway || strlen(key) > SHORT_BYTES))
            return g_steal_pointer(&copy);
        json_t *cut = value_cut(entry, room, depth + 1);
        is_same &= cut == entry;
        json_object_set_new_nocheck(copy, key, cut);
    }
    return is_same ? json_incref(value) : g_steal_pointer(&copy);
}

static json_t *value_cut(json_t *value, gssize *room, int depth)
{
    *room -= ENTRY_BYTES;
    if (json_is_string(value))
        return string_cut(value, room);
    if (!json_is_array(value) && !json_is_object(value))
        return json_incref(value);
    if (depth >= DEPTH_MAX)
        return json_string("…");
    return json_is_array(value) ? array_cut(value, room, depth) : object_cut(value, room, depth);
}

json_t *json_cut(json_t *value, gssize bytes)
{
    return value_cut(value, &bytes, 0);
}

char *text_line(const char *text, glong characters)
{
    GString *line = g_string_new(NULL);
    bool owes_space = false;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_isspace(character) || g_unichar_iscntrl(character)) {
            owes_space = line->len > 0;
            continue;
        }
        characters -= 1 + owes_space;
        if (characters < 0) {
            g_string_append(line, "…");
            break;
        }
        if (owes_space)
            g_string_append_c(line, ' ');
        owes_space = false;
        g_string_append_unichar(line, character);
    }
    return g_string_free(line, false);
}

char *text_in_tag(const char *text, const char *tag)
{
    g_autofree char *open = g_strconcat("<", tag, ">", NULL);
    g_autofree char *close = g_strconcat("</", tag, ">", NULL);
    const char *start = strstr(text, open);
    const char *end = start ? strstr(start, close) : NULL;
    return end ? g_strndup(start + strlen(open), end - start - strlen(open)) : NULL;
}

char *text_in_escaped_tag(const char *text, const char *tag)
{
    g_autofree char *escaped = text_in_tag(text, tag);
    if (!escaped)
        return NULL;
    /* Split and joined, since replacing in place takes quadratic time. */
    const char *const entities[][2] = { { "&lt;", "<" }, { "&gt;", ">" }, { "&amp;", "&" } };
    for (gsize index = 0; index < G_N_ELEMENTS(entities); index++) {
        g_auto(GStrv) pieces = g_strsplit(escaped, entities[index][0], -1);
        g_free(escaped);
        escaped = g_strjoinv(entities[index][1], pieces);
    }
    return g_steal_pointer(&escaped);
}

gint64 time_parse(const char *text, gint64 fallback_ms)
{
    g_autoptr(GDateTime) time = text ? g_date_time_new_from_iso8601(text, NULL) : NULL;
    if (!time)
        return fallback_ms;
    /* Rounded, because GLib reads the fraction as a double. */
    return g_date_time_to_unix(time) * 1000 + (g_date_time_get_microsecond(time) + 500) / 1000;
}

char *time_text(gint64 ms)
{
    g_autoptr(GDateTime) time =
        g_date_time_new_from_unix_utc(CLAMP(ms, 0, G_MAXUINT32 * 1000LL) / 1000);
    g_autofree char *seconds = g_date_time_format(time, "%Y-%m-%dT%H:%M:%S");
    return g_strdup_printf("%s.%03dZ", seconds, (int)(MAX(ms, 0) % 1000));
}
