/* Early news: hooks, the status line, and the file in which the process reports its state. */
#include "backend/conductor/agents/claude/claude.h"
#include "backend/conductor/agents/claude/tools.h"
#include "backend/conductor/conversation/calls.h"
#include "backend/conductor/conversation/streaming.h"
#include "backend/conductor/conversation/text.h"
#include "backend/conductor/conversation/transcripts.h"
#include "backend/conductor/conversation/turns.h"
#include "ptyd/lib/fields.h"
#include "ptyd/lib/uuid.h"

#include <string.h>

#define MODES CHOICES("default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions")

/* After a resume from another folder, SessionStart's path is wrong and later ones are right. */
static void conversation_note(Feed *feed, const json_t *payload, bool may_switch)
{
    const char *id = field_str(payload, "session_id");
    const char *path = field_short(payload, "transcript_path");
    const json_t *known = transcripts_find(feed, id);
    bool is_start = field_is(payload, "hook_event_name", "SessionStart");
    if (!uuid_is_valid(id) || !path)
        return;
    if (known && known == transcripts_current(feed) ? !is_start : may_switch)
        transcripts_switch(feed, id, path);
}

static void on_session_start(Feed *feed, G_GNUC_UNUSED const json_t *payload)
{
    json_object_set_new(feed_run(feed), "greeted", json_true());
}

static void on_prompt(Feed *feed, const json_t *payload)
{
    const char *id = field_short(payload, "prompt_id");
    const char *text = field_str_or(payload, "prompt", "");
    /* A prompt typed during a turn carries that turn's id; its place is not known yet. */
    bool is_queued = turn_is_current(feed, id);
    if (!turn_announce(feed, id) || g_str_has_prefix(text, "<task-notification>"))
        return;
    g_autofree char *key = is_queued ? NULL : g_strconcat("prompt:", id, NULL);
    feed_put(feed, (ItemChange){ key, PLACE_EARLY, "prompt", text,
                                 json_pack("{s:s}", "source", "user") });
    feed_prompt_seen(feed, key, text);
}

static void on_text(Feed *feed, const json_t *payload)
{
    const char *message_id = field_short(payload, "message_id");
    const char *text = field_str(payload, "delta");
    if (message_id && text && turn_announce(feed, field_short(payload, "prompt_id")))
        streaming_add(feed, message_id, field_int(payload, "index"), text);
}

static void on_tool_start(Feed *feed, const json_t *payload)
{
    if (turn_announce(feed, field_short(payload, "prompt_id")))
        tool_start(feed, PLACE_EARLY, NULL, field_str(payload, "tool_use_id"),
                   field_str(payload, "tool_name"), json_object_get(payload, "tool_input"));
}

static void on_tool_end(Feed *feed, const json_t *payload)
{
    g_autofree char *key = tool_key(field_str(payload, "tool_use_id"));
    call_proceed(feed, key);
}

static void on_failure(Feed *feed, const json_t *payload)
{
    if (turn_is_current(feed, field_short(payload, "prompt_id")))
        turn_expect_end(feed, TURN_FAILED, field_str(payload, "last_assistant_message"));
}

static void on_interrupt(Feed *feed, const json_t *payload)
{
    if (turn_is_current(feed, field_short(payload, "prompt_id")))
        turn_expect_end(feed, TURN_INTERRUPTED, NULL);
    json_object_del(feed_run(feed), "occupied");
}

static void on_compact_start(Feed *feed, G_GNUC_UNUSED const json_t *payload)
{
    json_object_set_new(feed_run(feed), "occupied", json_true());
    feed_activity(feed, "Compacting the conversation");
}

static void on_compact_end(Feed *feed, G_GNUC_UNUSED const json_t *payload)
{
    json_object_del(feed_run(feed), "occupied");
    feed_activity(feed, NULL);
}

static const struct {
    const char *event;
    void (*handle)(Feed *feed, const json_t *payload);
    bool for_subagents;
} HANDLERS[] = {
    { "MessageDisplay", on_text },        { "SessionStart", on_session_start },
    { "UserPromptSubmit", on_prompt },    { "PreToolUse", on_tool_start },
    { "PostToolUse", on_tool_end, true }, { "PostToolUseFailure", on_tool_end, true },
    { "StopFailure", on_failure },        { "Interrupt", on_interrupt },
    { "PreCompact", on_compact_start },   { "PostCompact", on_compact_end },
};

static void mode_note(Feed *feed, const char *mode)
{
    if (mode && g_strv_contains(MODES, mode))
        feed_mode(feed, mode);
}

void claude_on_hook(Feed *feed, const json_t *payload)
{
    const char *event = field_str_or(payload, "hook_event_name", "");
    bool of_subagent = field_str(payload, "agent_id") != NULL;
    if (!of_subagent) {
        conversation_note(feed, payload,
                          g_strv_contains(CHOICES("SessionStart", "UserPromptSubmit"), event));
        mode_note(feed, field_str(payload, "permission_mode"));
    }
    if (strcmp(event, "InstructionsLoaded") == 0)
        claude_memory_note(feed, payload);
    for (gsize index = 0; index < G_N_ELEMENTS(HANDLERS); index++) {
        if (strcmp(HANDLERS[index].event, event) == 0
            && (!of_subagent || HANDLERS[index].for_subagents))
            HANDLERS[index].handle(feed, payload);
    }
}

static json_t *number_at(const json_t *object, const char *name)
{
    json_t *value = json_object_get(object, name);
    return json_is_number(value) ? value : NULL;
}

/* A change made in the terminal must hold when the session is resumed. */
static void choice_note(Feed *feed, const char *column, const char *value)
{
    const char *before = field_str(feed_run(feed), column);
    if (before && value && strcmp(before, value) != 0)
        field_set_str(feed->patch, column, value);
    field_set_str(feed_run(feed), column, value);
}

void claude_on_status(Feed *feed, const json_t *payload)
{
    const json_t *model = json_object_get(payload, "model");
    const json_t *cost = json_object_get(payload, "cost");
    const json_t *context = json_object_get(payload, "context_window");
    const char *effort = field_str(json_object_get(payload, "effort"), "level");
    json_t *total_cost = number_at(cost, "total_cost_usd");
    json_t *percent = number_at(context, "used_percentage");

    json_t *stats = json_pack("{s:s?, s:s?, s:O?, s:O?, s:I, s:I, s:I}", "model_name",
                              field_str(model, "display_name"), "effort", effort, "cost_usd",
                              total_cost, "context_percent", percent, "context_size",
                              (json_int_t)field_int(context, "context_window_size"), "lines_added",
                              (json_int_t)field_int(cost, "total_lines_added"), "lines_removed",
                              (json_int_t)field_int(cost, "total_lines_removed"));
    json_object_update_new(state_part(feed->patch, "stats"), stats);
    claude_usage_note(feed, payload);
    choice_note(feed, "model", field_str(model, "id"));
    choice_note(feed, "effort", effort);
    turn_note_usage(feed, json_number_value(total_cost), percent);
}

void claude_on_report(Feed *feed, const json_t *report)
{
    const char *status = field_str_or(report, "status", "");
    json_t *run = feed_run(feed);
    if (field_is(run, "report", status))
        return;
    field_set_str(run, "report", status);
    field_set_int(run, "report_ms", feed->now_ms);
    json_object_set_new(run, "waiting", json_boolean(strcmp(status, "waiting") == 0));
    json_object_set_new(run, "resting",
                        json_boolean(g_strv_contains(CHOICES("idle", "shell"), status)));
}
