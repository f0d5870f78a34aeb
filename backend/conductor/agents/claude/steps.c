#include "backend/conductor/agents/claude/steps.h"

#include "backend/conductor/agents/claude/tools.h"
#include "backend/conductor/conversation/steps.h"
#include "backend/conductor/conversation/text.h"
#include "ptyd/lib/plain_text.h"

#include <string.h>

#define REQUEST_HEAD_BYTES 512
#define SHAPES_KEPT 8
#define DIGEST_CHARS 16
#define ARGUMENT_BYTES 400
#define REMINDER_TAG "<system-reminder>"

typedef struct {
    Feed *feed;
    json_t *transcript;
    const json_t *json;
    const char *key;
    gint64 at_ms;
} Record;

typedef struct {
    const char *name, *label;
} Label;

/* Any other attachment is called by its type. */
static const Label ATTACHMENT_LABELS[] = {
    { "agent_listing_delta", "Agent list" }, { "deferred_tools_delta", "Deferred tools" },
    { "skill_listing", "Skill list" },       { "remote_session_change", "Attribution" },
    { "queued_command", "Task report" },     { 0 },
};

static const Label NOTICE_LABELS[] = {
    { "compacted", "Compaction summary" },
    { "task", "Task report" },
    { "output", "Command output" },
    { "cleared", "Cleared" },
    { 0 },
};

static const char *label_find(const Label *labels, const char *name)
{
    while (labels->name && g_strcmp0(labels->name, name) != 0)
        labels++;
    return labels->label;
}

static const json_t *message_content(const json_t *record)
{
    return json_object_get(json_object_get(record, "message"), "content");
}

static void paragraph_add(GString *text, const char *paragraph)
{
    if (paragraph && *paragraph)
        g_string_append_printf(text, "%s%s", text->len ? "\n\n" : "", paragraph);
}

static void content_add(GString *text, const json_t *content)
{
    g_autofree char *paragraph = content_text(content);
    paragraph_add(text, paragraph);
}

char *claude_record_text(const json_t *record)
{
    GString *text = g_string_new(NULL);
    size_t index;
    json_t *part;
    json_array_foreach(json_object_get(record, "rendered"), index, part)
        content_add(text, json_object_get(part, "content"));
    json_array_foreach(message_content(record), index, part) {
        paragraph_add(text, field_str(part, "thinking"));
        if (field_is(part, "type", "tool_result"))
            content_add(text, json_object_get(part, "content"));
    }
    content_add(text, message_content(record));
    if (text->len == 0)
        content_add(text, json_object_get(json_object_get(record, "attachment"), "prompt"));
    return g_string_free(text, false);
}

static char *context_label(const json_t *record, const json_t *notice)
{
    const char *type = field_str(json_object_get(record, "attachment"), "type");
    const char *known =
        type ? label_find(ATTACHMENT_LABELS, type)
             : label_find(NOTICE_LABELS, field_str(json_object_get(notice, "data"), "topic"));
    if (known || !type)
        return g_strdup(known ?: field_str(record, "sourceToolUseID") ? "Skill" : "Note");
    char *label = g_strdelimit(g_strdup(type), "_", ' ');
    label[0] = g_ascii_toupper(label[0]);
    return label;
}

/* What the chat shows as a prompt is the user's; the rest was put in by the CLI. */
static void input_read(const Record *record)
{
    Feed *feed = record->feed;
    const json_t *prompt = steps_item_put(feed, "prompt");
    if (prompt) {
        step_put(feed, (StepChange){ record->key, "user", .summary = field_str(prompt, "text"),
                                     .item = field_str(prompt, "key"), .began_ms = record->at_ms });
        return;
    }
    g_autofree char *raw = claude_record_text(record->json);
    if (!*raw)
        return;
    const json_t *notice = steps_item_put(feed, "notice");
    g_autofree char *label = context_label(record->json, notice);
    g_autofree char *text = text_from_output(
        raw + (g_str_has_prefix(raw, REMINDER_TAG) ? strlen(REMINDER_TAG) : 0), -1);
    char *closing = strstr(text, "</system-reminder>");
    if (closing)
        *closing = '\0';
    bool is_tagged = notice && text[0] == '<';
    step_put(feed, (StepChange){ record->key, "context", label,
                                 is_tagged ? field_str(notice, "text") : text,
                                 .item = field_str(notice, "key"), .began_ms = record->at_ms });
}

static void user_read(const Record *record)
{
    bool has_results = false;
    size_t index;
    json_t *block;
    json_array_foreach(message_content(record->json), index, block) {
        g_autofree char *key = tool_key(field_short(block, "tool_use_id"));
        if (!key)
            continue;
        has_results = true;
        g_autofree char *raw = content_text(json_object_get(block, "content"));
        g_autofree char *cause = text_in_tag(raw, "tool_use_error");
        bool failed = field_bool(block, "is_error");
        g_autofree char *text = text_from_output(failed && cause ? cause : raw, -1);
        step_put(record->feed,
                 (StepChange){ key, .result = text, .failed = failed, .ended_ms = record->at_ms });
    }
    if (!has_results)
        input_read(record);
}

static void call_read(const Record *record, const json_t *block)
{
    g_autofree char *key = tool_key(field_short(block, "id"));
    const char *name = field_str(block, "name");
    if (!key || !name)
        return;
    json_t *input = json_object_get(block, "input");
    g_autofree char *arguments = g_strstrip(tool_summary("", input));
    if (!*arguments && json_object_size(input) > 0) {
        g_autoptr(json_t) cut = json_cut(input, ARGUMENT_BYTES);
        g_free(arguments);
        arguments = json_to_string(cut);
    }
    step_put(record->feed,
             (StepChange){ key, "tool", name, arguments, .item = key, .began_ms = record->at_ms });
}

/* Cached tokens are counted apart, and were read all the same. */
static gint64 input_tokens(const json_t *usage)
{
    static const char *const PARTS[] = { "input_tokens", "cache_creation_input_tokens",
                                         "cache_read_input_tokens" };
    gint64 sum = 0;
    for (gsize index = 0; index < G_N_ELEMENTS(PARTS); index++)
        sum += CLAMP(field_int(usage, PARTS[index]), 0, G_MAXINT32);
    return sum;
}

/* A request may be recorded ahead of its prompt, so its system step waits for the response. */
static void system_put(Feed *feed, json_t *transcript)
{
    json_t *due = json_object_get(transcript, "system_due");
    if (!due)
        return;
    g_autofree char *summary = g_strdup_printf("%d tools", (int)field_int(due, "tool_count"));
    step_put(feed, (StepChange){ field_str(due, "key"), "system", field_str(due, "label"), summary,
                                 .began_ms = field_int(due, "at_ms"),
                                 .spans = json_incref(json_object_get(due, "spans")) });
    json_object_del(transcript, "system_due");
}

/* A response has one record for each of its blocks. */
static void assistant_read(const Record *record)
{
    Feed *feed = record->feed;
    const json_t *message = json_object_get(record->json, "message");
    const json_t *usage = json_object_get(message, "usage");
    bool failed = field_bool(record->json, "isApiErrorMessage");
    if (!message || (!failed && field_is(message, "model", "<synthetic>")))
        return;

    system_put(feed, record->transcript);
    field_set_int(record->transcript, "answered_ms", record->at_ms);
    g_autofree char *key =
        g_strconcat("response:", field_short(message, "id") ?: record->key, NULL);
    g_autofree char *text = content_text(message_content(record->json));
    const json_t *put = steps_item_put(feed, failed ? "turn_end" : "answer")
                            ?: steps_item_put(feed, failed ? "notice" : "thinking")
                            ?: steps_item_put(feed, "tool");
    StepChange change = {
        .key = key,
        .kind = "assistant",
        .label = failed ? NULL : field_str(message, "model"),
        .summary = text,
        .item = field_str(put, "key"),
        .failed = failed,
        .began_ms = field_int_or(record->transcript, "asked_ms", record->at_ms),
        .ended_ms = record->at_ms,
        .input_tokens = input_tokens(usage),
        .output_tokens = field_int(usage, "output_tokens"),
    };
    step_put(feed, change);

    size_t index;
    json_t *block;
    json_array_foreach(message_content(record->json), index, block) {
        if (field_is(block, "type", "tool_use"))
            call_read(record, block);
    }
}

void claude_steps_read(Feed *feed, json_t *transcript, const json_t *json)
{
    g_autofree char *key = g_strconcat("record:", field_str(json, "uuid"), NULL);
    Record record = { feed, transcript, json, key,
                      time_parse(field_str(json, "timestamp"), feed->now_ms) };
    if (field_is(json, "type", "assistant")) {
        assistant_read(&record);
    } else if (field_is(json, "type", "user")) {
        user_read(&record);
        field_set_int(transcript, "asked_ms", record.at_ms);
    } else if (field_is(json, "type", "attachment") || steps_item_put(feed, "prompt")) {
        input_read(&record);
    }
}

static char *head_value(const char *head, const char *name)
{
    g_autofree char *opening = g_strdup_printf("\"%s\":\"", name);
    const char *start = strstr(head, opening);
    if (!start)
        return NULL;
    start += strlen(opening);
    return g_utf8_make_valid(start, strcspn(start, "\""));
}

static json_t *digest_new(const json_t *value)
{
    g_autofree char *text = value ? json_to_string(value) : NULL;
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text ?: "", -1);
    return json_stringn(digest, DIGEST_CHARS);
}

/* A shape is a system prompt with its tools. It is written once, and requests name it. */
static void shape_note(const Feed *feed, json_t *transcript, const char *hash, const char *line)
{
    g_autoptr(json_t) record = agent_json_parse(line, feed->line.length);
    const json_t *shape = json_object_get(record, "shape");
    json_t *shapes = state_part(transcript, "shapes");
    if (json_object_size(shapes) >= SHAPES_KEPT)
        json_object_del(shapes, json_object_iter_key(json_object_iter(shapes)));
    json_object_set_new(shapes, hash,
                        json_pack("{s:s, s:o, s:o, s:I, s:[I, I]}", "hash", hash, "system",
                                  digest_new(json_object_get(shape, "system")), "tools",
                                  digest_new(json_object_get(shape, "tools")), "tool_count",
                                  (json_int_t)json_array_size(json_object_get(shape, "tools")),
                                  "span", (json_int_t)feed->line.start,
                                  (json_int_t)feed->line.length));
}

static const char *shape_label(const json_t *before, const json_t *shape)
{
    if (!before)
        return "Initial system prompt";
    if (field_is(before, "system", field_str(shape, "system")))
        return "Tools updated";
    return field_is(before, "tools", field_str(shape, "tools")) ? "System prompt updated"
                                                                : "System prompt and tools updated";
}

static void shape_use(Feed *feed, json_t *transcript, const char *hash, gint64 at_ms)
{
    json_t *used = state_part(transcript, "shape_used");
    /* The file's end is being read again, so the last change has not happened yet. */
    bool is_replay = feed->line.start <= field_int_or(used, "since", -1);
    json_t *before = json_object_get(used, is_replay ? "before" : "shape");
    json_t *shape = json_object_get(json_object_get(transcript, "shapes"), hash);
    if (!shape || field_is(before, "hash", hash))
        return;

    json_t *spans = json_copy(json_object_get(shape, "span"));
    json_array_extend(spans, json_object_get(before, "span"));
    g_autofree char *key = g_strdup_printf("system:%s:%" G_GINT64_FORMAT, hash, at_ms);
    system_put(feed, transcript);
    json_object_set_new(transcript, "system_due",
                        json_pack("{s:s, s:s, s:O, s:I, s:o}", "key", key, "label",
                                  shape_label(before, shape), "tool_count",
                                  json_object_get(shape, "tool_count"), "at_ms", (json_int_t)at_ms,
                                  "spans", spans));
    if (at_ms <= field_int(transcript, "answered_ms"))
        system_put(feed, transcript);
    json_object_set_new(transcript, "shape_used",
                        json_pack("{s:O, s:O*, s:I}", "shape", shape, "before", before, "since",
                                  (json_int_t)feed->line.start));
}

void claude_steps_note_request(Feed *feed, json_t *transcript, const char *line, gsize length)
{
    if (length < strlen(CLAUDE_REQUEST_PREFIX)
        || memcmp(line, CLAUDE_REQUEST_PREFIX, strlen(CLAUDE_REQUEST_PREFIX)) != 0)
        return;
    g_autofree char *head = g_strndup(line, MIN(length, REQUEST_HEAD_BYTES));
    g_autofree char *hash = head_value(head, "shapeHash");
    if (hash && g_str_has_prefix(head, CLAUDE_REQUEST_PREFIX "-shape\"")) {
        shape_note(feed, transcript, hash, line);
    } else if (hash && g_str_has_prefix(head, CLAUDE_REQUEST_PREFIX "\"")) {
        g_autofree char *timestamp = head_value(head, "timestamp");
        gint64 at_ms = time_parse(timestamp, feed->now_ms);
        field_set_int(transcript, "asked_ms", MAX(at_ms, field_int(transcript, "asked_ms")));
        shape_use(feed, transcript, hash, at_ms);
    }
}
