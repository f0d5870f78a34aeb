/* The transcript: one JSON record a line, and the last word on what happened in which order. */
#include "backend/conductor/agents/claude/claude.h"
#include "backend/conductor/agents/claude/images.h"
#include "backend/conductor/agents/claude/steps.h"
#include "backend/conductor/agents/claude/tasks.h"
#include "backend/conductor/agents/claude/team.h"
#include "backend/conductor/agents/claude/tools.h"
#include "backend/conductor/conversation/streaming.h"
#include "backend/conductor/conversation/text.h"
#include "backend/conductor/conversation/turns.h"

#include <string.h>

/* Copies of the requests to the model: most of a file's bytes, and no part of the chat. */
#define REQUEST_RECORD "{\"type\":\"api-request"

typedef struct {
    Feed *feed;
    json_t *transcript;
    const json_t *json;
    const char *key; /* for an item that is made of the whole record */
} Record;

static void notice_put(const Record *record, const char *topic, const char *text,
                       const char *detail)
{
    feed_put(record->feed,
             (ItemChange){ record->key, PLACE_NEXT, "notice", text,
                           json_pack("{s:s, s:s*}", "topic", topic, "detail", detail) });
}

/* The hook's key for a turn's first prompt. Prompts that were queued together share its id. */
static char *prompt_key(const Record *record, bool begins_turn)
{
    const char *id = field_short(record->json, "promptId");
    bool is_first = begins_turn && id && !turn_has_begun(record->feed, id);
    return is_first ? g_strconcat("prompt:", id, NULL) : g_strdup(record->key);
}

static void prompt_put(const Record *record, const char *source, const char *text, bool begins_turn)
{
    Feed *feed = record->feed;
    begins_turn &= !feed->parent;
    g_autofree char *key = prompt_key(record, begins_turn);
    if (begins_turn)
        turn_begin(feed, field_short(record->json, "promptId") ?: record->key);
    feed_put(feed,
             (ItemChange){ key, PLACE_NEXT, "prompt", text, json_pack("{s:s}", "source", source) });
    int images =
        images_add(feed, key, json_object_get(json_object_get(record->json, "message"), "content"));
    if (feed->parent)
        return;

    images_note_prompt(feed, key, images);
    feed_prompt_seen(feed, key, text);
    if (begins_turn && !field_bool(feed->state, "titled")) {
        feed_title(feed, text, false);
        json_object_set_new(feed->state, "titled", json_true());
    }
}

static void command_read(const Record *record, const char *name, const char *text)
{
    g_autofree char *args = text_in_tag(text, "command-args");
    g_autofree char *typed = g_strstrip(g_strjoin(" ", name, args, NULL));
    /* These two are recorded after their effect, so its notice stands for them. */
    bool is_clear = strcmp(name, "/clear") == 0;
    if (is_clear)
        notice_put(record, "cleared", "The conversation was cleared", NULL);
    if (is_clear || strcmp(name, "/compact") == 0) {
        feed_prompt_seen(record->feed, NULL, typed);
        return;
    }
    /* A skill or a project's command goes to the model; a built-in one is recorded as local. */
    bool is_local =
        field_is(record->json, "rowSource", "local") || field_is(record->json, "type", "system");
    prompt_put(record, "command", typed, !is_local);
}

static void output_read(const Record *record, const char *text, const char *prefix)
{
    g_autofree char *out_tag = g_strconcat(prefix, "-stdout", NULL);
    g_autofree char *error_tag = g_strconcat(prefix, "-stderr", NULL);
    g_autofree char *out = text_in_escaped_tag(text, out_tag);
    g_autofree char *error = text_in_escaped_tag(text, error_tag);
    g_autofree char *joined = g_strjoin("\n", out ? out : "", error, NULL);
    g_autofree char *plain = g_strchomp(text_from_output(joined, -1));
    const char *shown = plain + strspn(plain, "\n");
    g_autofree char *first_line = g_strstrip(g_strndup(shown, strcspn(shown, "\n")));
    g_autofree char *line = text_line(first_line, 200);
    if (*shown && !field_bool(record->json, "repeatsCompactSummary"))
        notice_put(record, "output", line, strcmp(line, shown) == 0 ? NULL : shown);
}

static void notification_read(const Record *record, const char *text, bool begins_turn)
{
    /* On a resume, the CLI notes what the last process left running, and asks the model nothing. */
    if (begins_turn && !record->feed->parent && !field_bool(record->json, "queueTranscriptOnly"))
        turn_begin(record->feed, field_short(record->json, "promptId") ?: record->key);
    json_object_del(feed_run(record->feed), "notified");
    tasks_on_notification(record->feed, text);
    g_autofree char *summary = text_in_escaped_tag(text, "summary");
    g_autofree char *event = text_in_escaped_tag(text, "event");
    notice_put(record, "task", summary ? summary : "A background task reported", event);
}

/* What the CLI itself wrote into the conversation, in tags. Returns false for anything else. */
static bool tagged_read(const Record *record, const char *text)
{
    g_autofree char *name =
        g_str_has_prefix(text, "<command-") ? text_in_tag(text, "command-name") : NULL;
    g_autofree char *shell =
        g_str_has_prefix(text, "<bash-input>") ? text_in_tag(text, "bash-input") : NULL;
    g_autofree char *typed = shell ? g_strconcat("!", shell, NULL) : NULL;
    if (name) {
        command_read(record, name, text);
    } else if (typed) {
        prompt_put(record, "shell", typed, true);
    } else if (g_str_has_prefix(text, "<bash-std")) {
        output_read(record, text, "bash");
        turn_note_answered(record->feed, true);
    } else if (g_str_has_prefix(text, "<local-command-std")) {
        output_read(record, text, "local-command");
    } else if (g_str_has_prefix(text, "<task-notification>")) {
        notification_read(record, text, true);
    } else if (record->feed->parent && g_str_has_prefix(text, "[SYSTEM NOTIFICATION")) {
        notification_read(record, text, false);
    } else if (team_is_mail(text)) {
        team_mail_read(record->feed, record->key, text);
    } else if (g_str_has_prefix(text, "[Request interrupted by user")) {
        if (!record->feed->parent)
            turn_end(record->feed, TURN_INTERRUPTED, NULL, 0);
    } else {
        return false;
    }
    return true;
}

static void user_read(const Record *record)
{
    const json_t *content = json_object_get(json_object_get(record->json, "message"), "content");
    json_object_set_new(record->transcript, "resumable", json_true());
    bool has_results = false;
    size_t index;
    json_t *block;
    json_array_foreach(content, index, block) {
        if (!field_is(block, "type", "tool_result"))
            continue;
        tool_finish(record->feed, record->json, block);
        has_results = true;
    }
    /* A message that resumes a subagent is marked as the CLI's own, but has a sender. */
    bool is_sent = record->feed->parent && json_object_get(record->json, "origin");
    if (has_results || !content || (field_bool(record->json, "isMeta") && !is_sent))
        return;

    g_autofree char *text = content_text(content);
    /* A person may type what looks like one of the CLI's own tags. */
    bool is_typed = field_is(record->json, "promptSource", "typed");
    if (field_bool(record->json, "isCompactSummary"))
        notice_put(record, "compacted", "The conversation was compacted", text);
    else if (is_typed || !tagged_read(record, text))
        prompt_put(record, "user", text, true);
}

static void block_read(const Record *record, const json_t *block, size_t index)
{
    Feed *feed = record->feed;
    g_autofree char *key = g_strdup_printf("%s:%zu", record->key, index);
    const char *text = field_str_or(block, field_str_or(block, "type", ""), "");
    bool has_text = text[strspn(text, " \t\r\n")] != '\0';
    if (field_is(block, "type", "tool_use")) {
        tool_start(feed, PLACE_NEXT, feed->parent ? field_str(record->json, "agentId") : NULL,
                   field_str(block, "id"), field_str(block, "name"),
                   json_object_get(block, "input"));
    } else if (field_is(block, "type", "text") && has_text) {
        streaming_confirm(feed, key, text);
        feed_activity(feed, text);
    } else if (field_is(block, "type", "thinking") && has_text) {
        json_t *data = json_object();
        if (field_int(record->json, "thinkingDurationMs"))
            field_set_int(data, "duration_ms", field_int(record->json, "thinkingDurationMs"));
        feed_put(feed, (ItemChange){ key, PLACE_NEXT, "thinking", text, data });
    }
}

static void assistant_read(const Record *record)
{
    Feed *feed = record->feed;
    const json_t *message = json_object_get(record->json, "message");
    const json_t *content = json_object_get(message, "content");
    if (field_bool(record->json, "isApiErrorMessage")) {
        g_autofree char *text = content_text(content);
        if (!feed->parent && turn_is_open(feed))
            turn_end(feed, TURN_FAILED, text, 0);
        else
            notice_put(record, "other", text, NULL);
        return;
    }
    /* On a resume the CLI makes up an answer for a prompt that had none. */
    if (!json_is_array(content) || field_is(message, "model", "<synthetic>"))
        return;

    if (!feed->parent) {
        if (!turn_is_open(feed))
            turn_begin(feed, field_str_or(feed->state, "unused_prompt", record->key));
        turn_note_answered(feed, field_is(message, "stop_reason", "end_turn"));
    }
    size_t index;
    json_t *block;
    json_array_foreach(content, index, block)
        block_read(record, block, index);
}

static void retry_read(const Record *record)
{
    g_autofree char *text = g_strdup_printf("The model's service failed. Retrying, %ld of %ld",
                                            field_int(record->json, "retryAttempt"),
                                            field_int(record->json, "maxRetries"));
    feed_activity(record->feed, text);
}

static void system_read(const Record *record)
{
    const char *content = field_str(record->json, "content");
    if (field_is(record->json, "subtype", "turn_duration") && !record->feed->parent)
        turn_end(record->feed, TURN_DONE, NULL, field_int(record->json, "durationMs"));
    else if (content && field_is(record->json, "subtype", "local_command"))
        tagged_read(record, content);
    else if (content && field_is(record->json, "subtype", "informational"))
        notice_put(record, "other", content, NULL);
    else if (field_is(record->json, "subtype", "api_error"))
        retry_read(record);
}

/* A prompt or a task's report that joined a running turn. */
static void attachment_read(const Record *record)
{
    const json_t *attachment = json_object_get(record->json, "attachment");
    if (field_is(attachment, "type", "file"))
        images_add_attached(record->feed, attachment);
    if (!field_is(attachment, "type", "queued_command"))
        return;
    g_autofree char *text = content_text(json_object_get(attachment, "prompt"));
    if (g_str_has_prefix(text, "<task-notification>"))
        notification_read(record, text, false);
    else if (team_is_mail(text))
        team_mail_read(record->feed, record->key, text);
    else
        prompt_put(record, "user", text, false);
}

/* Titles are repeated all through the file, so only a change counts. */
static void title_read(Feed *feed, const char *title, const char *memo, bool by_person)
{
    if (!title || field_is(feed->state, memo, title))
        return;
    field_set_str(feed->state, memo, title);
    json_object_set_new(feed->state, "titled", json_true());
    feed_title(feed, title, by_person);
}

/* A turn that starts from a hidden prompt, such as a timer's, shows only by its first answer. */
static void prompt_id_note(Feed *feed, const json_t *json)
{
    const char *id = field_short(json, "promptId");
    if (!feed->parent && (id || turn_is_open(feed)))
        field_set_str(feed->state, "unused_prompt",
                      turn_is_open(feed) || turn_has_ended(feed, id) ? NULL : id);
}

static void message_read(const Record *record)
{
    if (field_is(record->json, "type", "user"))
        user_read(record);
    else if (field_is(record->json, "type", "assistant"))
        assistant_read(record);
    else if (field_is(record->json, "type", "system"))
        system_read(record);
    else if (field_is(record->json, "type", "attachment"))
        attachment_read(record);
    claude_steps_read(record->feed, record->transcript, record->json);
    prompt_id_note(record->feed, record->json);
}

void claude_on_record(Feed *feed, json_t *transcript, const char *line, gsize length)
{
    claude_steps_note_request(feed, transcript, line, length);
    if (length > strlen(REQUEST_RECORD)
        && strncmp(line, REQUEST_RECORD, strlen(REQUEST_RECORD)) == 0)
        return;
    g_autoptr(json_t) json = agent_json_parse(line, length);
    const char *uuid = field_short(json, "uuid");
    if (!feed->parent) {
        title_read(feed, field_short(json, "aiTitle"), "agent_title", false);
        title_read(feed, field_short(json, "customTitle"), "given_title", true);
    }

    feed->at = field_short(json, "timestamp");
    /* A task's end is queued at once, but joins the conversation only when the model is free. */
    const char *queued = field_is(json, "operation", "enqueue") ? field_str(json, "content") : NULL;
    if (queued && g_str_has_prefix(queued, "<task-notification>")) {
        tasks_on_queued(feed, queued);
        json_object_set_new(feed_run(feed), "notified", json_true());
    }
    if (uuid && (feed->parent || !field_bool(json, "isSidechain"))) {
        g_autofree char *key = g_strconcat("record:", uuid, NULL);
        message_read(&(Record){ feed, transcript, json, key });
    }
    feed->at = NULL;
}
