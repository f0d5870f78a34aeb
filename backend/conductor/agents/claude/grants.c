#include "backend/conductor/agents/claude/grants.h"

#include "ptyd/lib/fields.h"

#include <string.h>

/* They go into one argument, and a start must not fail on its length. */
#define GRANTS_BYTES_MAX (32 * 1024)

/* `list` is its name in a settings file's `permissions`. */
static void grant_add(Feed *feed, const char *list, const char *text)
{
    if (!text)
        return;
    json_t *grants = state_part(feed_run(feed), "grants");
    json_object_set_new(grants, text, json_string(list));
    g_autofree char *whole = json_to_string(grants);
    if (strlen(whole) > GRANTS_BYTES_MAX)
        json_object_del(grants, text);
}

/* NULL for a rule that would mean something else in a settings file. */
static char *rule_text(const json_t *rule)
{
    const char *tool = field_str(rule, "toolName");
    const char *content = field_str(rule, "ruleContent");
    if (!tool || !content)
        return g_strdup(tool);
    /* A path with one leading slash starts from wherever its rule is stored. */
    if (g_strv_contains(CHOICES("Read", "Edit"), tool) && content[0] == '/' && content[1] != '/')
        return NULL;

    g_autoptr(GString) escaped = g_string_new(content);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "(", "\\(", 0);
    g_string_replace(escaped, ")", "\\)", 0);
    return g_strdup_printf("%s(%s)", tool, escaped->str);
}

void grants_note(Feed *feed, const json_t *updates)
{
    size_t update_index, index;
    json_t *update, *entry;
    json_array_foreach(updates, update_index, update) {
        if (!field_is(update, "destination", "session"))
            continue;
        json_array_foreach(json_object_get(update, "directories"), index, entry)
            grant_add(feed, "additionalDirectories", json_string_value(entry));
        json_array_foreach(json_object_get(update, "rules"), index, entry) {
            g_autofree char *rule = rule_text(entry);
            grant_add(feed, "allow", rule);
        }
    }
}

void grants_add_to(const Feed *feed, json_t *permissions)
{
    const char *text;
    json_t *list;
    json_object_foreach(json_object_get(feed_run(feed), "grants"), text, list) {
        const char *name = json_string_value(list);
        if (!json_object_get(permissions, name))
            json_object_set_new(permissions, name, json_array());
        json_array_append_new(json_object_get(permissions, name), json_string(text));
    }
}
