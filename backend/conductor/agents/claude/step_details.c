#include "backend/conductor/agents/claude/steps.h"
#include "backend/conductor/agents/claude/tools.h"

static json_t *prompt_new(const json_t *record)
{
    const json_t *shape = json_object_get(record, "shape");
    json_t *tools = json_array();
    size_t index;
    json_t *tool;
    json_array_foreach(json_object_get(shape, "tools"), index, tool) {
        json_array_append_new(tools,
                              json_pack("{s:s, s:s, s:O*}", "name", field_str_or(tool, "name", ""),
                                        "description", field_str_or(tool, "description", ""),
                                        "input_schema", json_object_get(tool, "input_schema")));
    }
    g_autofree char *text = content_text(json_object_get(shape, "system"));
    return json_pack("{s:s, s:o}", "text", text, "tools", tools);
}

/* Its second record is the version before it. */
static void system_describe(json_t *details, json_t *records)
{
    json_object_set_new(details, "prompt", prompt_new(json_array_get(records, 0)));
    if (json_array_size(records) < 2)
        return;
    json_object_set_new(details, "previous", prompt_new(json_array_get(records, 1)));
    json_array_remove(records, 1);
}

void claude_step_describe(json_t *details, const char *kind)
{
    json_t *records = json_object_get(details, "records");
    if (g_strcmp0(kind, "system") == 0) {
        system_describe(details, records);
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    size_t index;
    json_t *record;
    json_array_foreach(records, index, record) {
        g_autofree char *part = claude_record_text(record);
        g_string_append_printf(text, "%s%s", text->len && *part ? "\n\n" : "", part);
    }
    field_set_str(details, "text", text->str);
}
