/* What the CLI tells of how it runs: its version, its memory files and its usage. */
#include "backend/conductor/agents/claude/claude.h"
#include "ptyd/lib/fields.h"

#include <string.h>

/* They are part of the state, which is saved often. */
#define MEMORY_FILES_MAX 200
#define PATH_BYTES_MAX 4096

void claude_memory_note(Feed *feed, const json_t *payload)
{
    const char *path = field_str_or(payload, "file_path", "");
    json_t *memory = state_part(state_part(feed->state, "setup"), "memory");
    if (!g_path_is_absolute(path) || strlen(path) > PATH_BYTES_MAX
        || json_object_size(memory) >= MEMORY_FILES_MAX)
        return;
    g_autofree char *scope = g_ascii_strdown(field_str_or(payload, "memory_type", ""), -1);
    bool is_known = g_strv_contains(CHOICES("managed", "user", "project", "local"), scope);
    field_set_str(memory, path, is_known ? scope : "other");
}

/* Only subscriptions have limits, and only once the model has answered. */
static void limit_note(json_t *stats, const json_t *payload, const char *window, const char *name)
{
    const json_t *limit = json_object_get(json_object_get(payload, "rate_limits"), window);
    json_t *percent = json_object_get(limit, "used_percentage");
    json_int_t resets_at = field_int(limit, "resets_at");
    g_autoptr(GDateTime) reset =
        resets_at > 0 && resets_at < G_MAXUINT32 ? g_date_time_new_from_unix_utc(resets_at) : NULL;
    if (!json_is_number(percent) || !reset)
        return;
    g_autofree char *time = g_date_time_format_iso8601(reset);
    json_object_set_new(stats, name,
                        json_pack("{s:O, s:s}", "percent", percent, "resets_at", time));
}

static json_t *tokens_count(const json_t *usage)
{
    static const char *const PARTS[] = { "input_tokens", "cache_creation_input_tokens",
                                         "cache_read_input_tokens" };
    json_int_t tokens = 0;
    for (gsize index = 0; index < G_N_ELEMENTS(PARTS); index++)
        tokens += CLAMP(field_int(usage, PARTS[index]), 0, G_MAXINT32);
    return tokens > 0 ? json_integer(tokens) : json_null();
}

void claude_usage_note(Feed *feed, const json_t *payload)
{
    json_t *stats = state_part(feed->patch, "stats");
    const json_t *context = json_object_get(payload, "context_window");
    json_object_set_new(stats, "context_tokens",
                        tokens_count(json_object_get(context, "current_usage")));
    limit_note(stats, payload, "five_hour", "five_hour_limit");
    limit_note(stats, payload, "seven_day", "seven_day_limit");
    if (field_str(payload, "version"))
        field_set_str(state_part(feed->state, "setup"), "version", field_str(payload, "version"));
}
