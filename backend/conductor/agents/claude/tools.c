#include "backend/conductor/agents/claude/tools.h"

#include "backend/conductor/agents/claude/images.h"
#include "backend/conductor/agents/claude/tasks.h"
#include "backend/conductor/conversation/calls.h"
#include "backend/conductor/conversation/logs.h"
#include "backend/conductor/conversation/text.h"
#include "ptyd/lib/fields.h"

#include <stdio.h>
#include <string.h>

#define SUMMARY_CHARS 200
#define MARK_CHARS 80

/* Their results become keys of the item, so the structured form would only repeat them. */
#define OWN_VIEWS CHOICES("Read", "Edit", "MultiEdit", "Write", "Bash", "Agent", "Task")

/* The input that says most about a call, in order of preference. */
static const char *const TARGETS[] = {
    "file_path", "notebook_path", "command", "pattern",     "url",
    "query",     "skill",         "subject", "description",
};

char *tool_key(const char *id)
{
    return id && strlen(id) <= SHORT_BYTES_MAX ? g_strconcat("tool:", id, NULL) : NULL;
}

char *tool_summary(const char *name, const json_t *input)
{
    const char *target = NULL;
    for (gsize index = 0; !target && index < G_N_ELEMENTS(TARGETS); index++) {
        target = field_str(input, TARGETS[index]);
        if (target && g_str_has_suffix(TARGETS[index], "_path") && strrchr(target, '/'))
            target = strrchr(target, '/') + 1;
    }
    g_autofree char *summary = g_strjoin(" ", name, target, NULL);
    return text_line(summary, SUMMARY_CHARS);
}

char *content_text(const json_t *content)
{
    GString *text = g_string_new(json_string_value(content));
    size_t index;
    json_t *block;
    json_array_foreach(content, index, block) {
        if (field_is(block, "type", "text"))
            g_string_append_printf(text, "%s%s", text->len ? "\n" : "",
                                   field_str_or(block, "text", ""));
    }
    return g_string_free(text, false);
}

char *tool_signature(const char *agent, const char *name, const json_t *input)
{
    /* The CLI adds to these tools' input before it asks, and only one can be open at a time. */
    bool is_alone = g_strv_contains(CHOICES("ExitPlanMode", "AskUserQuestion"), name);
    return call_signature(agent, name, is_alone ? NULL : input);
}

void tool_start(Feed *feed, Place place, const char *agent, const char *id, const char *name,
                json_t *input)
{
    g_autofree char *key = tool_key(id);
    if (!key || !name || strlen(name) > SHORT_BYTES_MAX)
        return;
    g_autofree char *summary = tool_summary(name, input);
    json_t *data = json_pack("{s:s, s:s, s:o}", "tool", name, "status", "running", "input",
                             json_is_object(input) ? json_incref(input) : json_object());
    feed_put(feed, (ItemChange){ key, place, "tool", summary, data });
    feed_activity(feed, summary);

    g_autofree char *signature = tool_signature(agent, name, input);
    call_open(feed, key, name, signature);
    const char *command = field_str(input, "command");
    if (command && call_find(feed, key) && strcmp(name, "Bash") == 0) {
        /* The CLI's shell evals the command, with a redirection added before its first pipe. */
        g_autofree char *first =
            g_strdup_printf("eval %.*s", (int)MIN(strcspn(command, "|"), SHORT_BYTES_MAX), command);
        g_autofree char *valid = g_utf8_make_valid(first, -1);
        g_autofree char *mark = text_line(valid, MARK_CHARS);
        log_seek(feed, key, mark);
    }
}

static void patch_add(json_t *data, const json_t *hunks)
{
    json_t *patch = json_array();
    int added = 0, removed = 0;
    size_t index;
    json_t *hunk;
    json_array_foreach(hunks, index, hunk) {
        g_auto(GStrv) lines = json_to_strv(json_object_get(hunk, "lines"));
        for (char **line = lines; *line; line++) {
            added += **line == '+';
            removed += **line == '-';
        }
        json_array_append_new(patch, json_pack("{s:I, s:I, s:o}", "old_start",
                                               (json_int_t)field_int(hunk, "oldStart"), "new_start",
                                               (json_int_t)field_int(hunk, "newStart"), "lines",
                                               json_from_strv((const char **)lines)));
    }
    json_object_set_new(data, "patch", patch);
    field_set_int(data, "added", added);
    field_set_int(data, "removed", removed);
}

static gint64 lines_count(const char *text)
{
    gint64 count = *text && !g_str_has_suffix(text, "\n");
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

/* The transcript keeps a structured result beside the text that the model got. */
static void result_add(json_t *data, const json_t *result)
{
    const json_t *file = json_object_get(result, "file");
    const json_t *hunks = json_object_get(result, "structuredPatch");
    if (field_str(file, "content")) {
        json_object_set(data, "output", json_object_get(file, "content"));
        field_set_int(data, "start_line", field_int_or(file, "startLine", 1));
        field_set_int(data, "line_count", lines_count(field_str(file, "content")));
    } else if (json_array_size(hunks) > 0) {
        patch_add(data, hunks);
    } else if (field_is(result, "type", "create")) {
        field_set_int(data, "added", lines_count(field_str_or(result, "content", "")));
        field_set_int(data, "removed", 0);
    } else if (field_is(result, "stdout", "") && field_is(result, "stderr", "")) {
        field_set_str(data, "output", "");
    }
}

static const char *result_status(const json_t *record, const json_t *block, const char *text)
{
    if (!field_bool(block, "is_error"))
        return "done";
    bool was_interrupted = strstr(text, "[Request interrupted by user")
                           || (field_is(record, "toolDenialKind", "user-rejected")
                               && !field_bool(record, "toolDenialBeforeRun"));
    if (was_interrupted)
        return "stopped";
    return field_str(record, "toolDenialKind") ? "denied" : "failed";
}

void tool_finish(Feed *feed, const json_t *record, const json_t *block)
{
    g_autofree char *key = tool_key(field_str(block, "tool_use_id"));
    if (!key)
        return;
    g_autofree char *raw = content_text(json_object_get(block, "content"));
    g_autofree char *cause = text_in_tag(raw, "tool_use_error");
    g_autofree char *text =
        text_from_output(cause && field_bool(block, "is_error") ? cause : raw, -1);
    json_t *data = json_pack("{s:s}", "status", result_status(record, block, text));

    int exit_code, skipped = 0;
    if (field_bool(block, "is_error") && sscanf(text, "Exit code %3d%n", &exit_code, &skipped) == 1)
        field_set_int(data, "exit_code", exit_code);
    field_set_str(data, "output", text + skipped + (skipped && text[skipped] == '\n'));
    json_t *result = json_object_get(record, "toolUseResult");
    /* A notebook's edit comes with two copies of the whole notebook. */
    json_object_del(result, "original_file");
    json_object_del(result, "updated_file");
    result_add(data, result);
    if (json_is_object(result)
        && !g_strv_contains(OWN_VIEWS, field_str_or(call_find(feed, key), "tool", "")))
        json_object_set(data, "result", result);

    bool goes_on = tasks_on_result(feed, key, result, data);
    if (goes_on)
        json_object_update_new(data,
                               json_pack("{s:s, s:b}", "status", "running", "background", true));
    else
        call_add_duration(feed, key, data);
    feed_put(feed, (ItemChange){ key, .data = data });
    images_add(feed, key, json_object_get(block, "content"));
    if (!goes_on)
        call_close(feed, key);
    tasks_catch_up(feed, key);
}
