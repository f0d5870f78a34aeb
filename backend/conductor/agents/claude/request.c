#include "backend/conductor/agents/claude/request.h"

#include "backend/conductor/conversation/text.h"

#include <string.h>

#define MESSAGES_MAX 100000
/* Far above what the model's API takes. A transcript can claim anything, at a worker's expense. */
#define VALUES_MAX 3000000
#define BODY_BYTES_MAX (96 * 1024 * 1024)
#define VALUE_BYTES 100
/* JavaScript writes the shortest digits, which these give for any number that a person would. */
#define CANONICAL (JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(15))

struct Rebuild {
    json_t *records;
    json_t *request; /* the record, once it is found */
    json_t *params, *shape;
    json_t *base;     /* the id of the next request to take hashes or params from */
    json_t *hashes;   /* one for each message */
    size_t unnamed;   /* so many messages at the start have no hash yet */
    json_t *messages; /* by hash */
    bool has_none;
    gsize values; /* parsed so far */

    /* A response and the results that answer it lie in several records, mixed. */
    json_t *answer_id, *answer, *results, *pending;
};

Rebuild *rebuild_new(json_t *records)
{
    Rebuild *rebuild = g_new(Rebuild, 1);
    const json_t *first = json_array_get(records, 0);
    *rebuild = (Rebuild){
        .records = json_incref(records),
        .base = json_incref(json_object_get(first, "requestRef")),
        .hashes = json_array(),
        .messages = json_object(),
        .answer = json_array(),
        .results = json_array(),
        .pending = json_array(),
    };
    /* An error does not name its request, which is the one just before it. */
    rebuild->has_none = !rebuild->base && !field_bool(first, "isApiErrorMessage");
    return rebuild;
}

void rebuild_free(Rebuild *rebuild)
{
    json_t *owned[] = { rebuild->records, rebuild->request, rebuild->params,   rebuild->shape,
                        rebuild->base,    rebuild->hashes,  rebuild->messages, rebuild->answer_id,
                        rebuild->answer,  rebuild->results, rebuild->pending };
    for (gsize index = 0; index < G_N_ELEMENTS(owned); index++)
        json_decref(owned[index]);
    g_free(rebuild);
}

static char *message_hash(const json_t *message)
{
    g_autofree char *text = json_dumps(message, CANONICAL);
    if (!text)
        return g_strdup("");
    /* jansson writes a control character's last digit in upper case. */
    for (char *at = text; (at = strchr(at, '\\')); at += 2) {
        if (at[1] == 'u')
            at[5] = g_ascii_tolower(at[5]);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

static void message_offer(Rebuild *rebuild, const char *role, json_t *blocks)
{
    if (json_array_size(blocks) == 0)
        return;
    json_t *message = json_pack("{s:s, s:o}", "role", role, "content", json_copy(blocks));
    g_autofree char *hash = message_hash(message);
    json_object_set_new(rebuild->messages, hash, message);
}

static json_t *blocks_of(const json_t *record)
{
    json_t *content = json_object_get(json_object_get(record, "message"), "content");
    if (json_is_string(content))
        return json_pack("[{s:s, s:O}]", "type", "text", "text", content);
    return json_is_array(content) ? json_incref(content) : json_array();
}

static void blocks_prepend(json_t *blocks, const json_t *earlier)
{
    for (size_t index = json_array_size(earlier); index-- > 0;)
        json_array_insert(blocks, 0, json_array_get(earlier, index));
}

/* Results land as their tools finish, and may be sent in the order of the calls. */
static json_t *results_by_call(const Rebuild *rebuild)
{
    g_autoptr(json_t) by_id = json_object();
    json_t *ordered = json_array();
    size_t index;
    json_t *block;
    json_array_foreach(rebuild->results, index, block)
        json_object_set(by_id, field_str(block, "tool_use_id"), block);
    json_array_foreach(rebuild->answer, index, block)
        json_array_append(ordered, json_object_get(by_id, field_str_or(block, "id", "")));
    return ordered;
}

static void exchange_offer(Rebuild *rebuild)
{
    message_offer(rebuild, "assistant", rebuild->answer);
    if (json_array_size(rebuild->results) < 2)
        return;
    g_autoptr(json_t) ordered = results_by_call(rebuild);
    message_offer(rebuild, "user", rebuild->results);
    message_offer(rebuild, "user", ordered);
}

/* Below zero for a record from before the response. A request's may be written after it. */
static int time_order(const Rebuild *rebuild, const json_t *record)
{
    return g_strcmp0(field_str(record, "timestamp"),
                     field_str(json_array_get(rebuild->records, 0), "timestamp"));
}

static void assistant_read(Rebuild *rebuild, const json_t *record)
{
    json_t *id = json_object_get(json_object_get(record, "message"), "id");
    if (!json_equal(id, rebuild->answer_id)) {
        exchange_offer(rebuild);
        json_array_clear(rebuild->answer);
        json_array_clear(rebuild->results);
        json_decref(rebuild->answer_id);
        rebuild->answer_id = json_incref(id);
    }
    g_autoptr(json_t) blocks = blocks_of(record);
    blocks_prepend(rebuild->answer, blocks);
    blocks_prepend(rebuild->results, rebuild->pending);
    json_array_clear(rebuild->pending);
    rebuild->has_none |= !rebuild->request && !rebuild->base && time_order(rebuild, record) < 0;
}

static void user_read(Rebuild *rebuild, const json_t *record)
{
    g_autoptr(json_t) blocks = blocks_of(record);
    message_offer(rebuild, "user", blocks);
    if (!field_bool(record, "isMeta"))
        blocks_prepend(rebuild->pending, blocks);
}

static void request_read(Rebuild *rebuild, json_t *record)
{
    bool is_next = rebuild->base ? json_equal(rebuild->base, json_object_get(record, "id"))
                                 : !rebuild->request && time_order(rebuild, record) <= 0;
    if (!is_next)
        return;
    const json_t *tail = json_object_get(record, "tail");
    size_t keep = CLAMP(field_int(record, "keep"), 0, MESSAGES_MAX);
    if (!rebuild->request) {
        rebuild->request = json_incref(record);
        rebuild->unnamed = keep + MIN(json_array_size(tail), MESSAGES_MAX);
        for (size_t index = 0; index < rebuild->unnamed; index++)
            json_array_append_new(rebuild->hashes, json_null());
    }
    for (; rebuild->unnamed > keep; rebuild->unnamed--) {
        size_t index = rebuild->unnamed - 1;
        json_array_set(rebuild->hashes, index, json_array_get(tail, index - keep));
    }
    if (!rebuild->params)
        rebuild->params = json_incref(json_object_get(record, "params"));
    json_decref(rebuild->base);
    rebuild->base = json_incref(json_object_get(record, "base"));
}

static void line_read(Rebuild *rebuild, const char *line, gsize length)
{
    rebuild->values += json_count_values(line, length);
    if (rebuild->values > VALUES_MAX)
        return;
    /* A hash is of the text as it was, NUL included. */
    g_autoptr(json_t) record = json_parse(line, length, NULL) ?: agent_json_parse(line, length);
    if (field_is(record, "type", "api-request"))
        request_read(rebuild, record);
    else if (field_is(record, "type", "api-request-blob"))
        json_object_set(rebuild->messages, field_str(record, "hash"),
                        json_object_get(record, "message"));
    else if (field_is(record, "type", "api-request-shape") && !rebuild->shape
             && json_equal(json_object_get(record, "shapeHash"),
                           json_object_get(rebuild->request, "shapeHash")))
        rebuild->shape = json_incref(json_object_get(record, "shape"));
    else if (field_is(record, "type", "assistant"))
        assistant_read(rebuild, record);
    else if (field_is(record, "type", "user"))
        user_read(rebuild, record);
}

static json_t *message_at(const Rebuild *rebuild, size_t index)
{
    const char *hash = json_string_value(json_array_get(rebuild->hashes, index));
    return json_object_get(rebuild->messages, hash ?: "");
}

static int missing_count(const Rebuild *rebuild)
{
    int missing = !rebuild->params + !rebuild->shape;
    for (size_t index = 0; index < json_array_size(rebuild->hashes); index++)
        missing += !message_at(rebuild, index);
    return missing;
}

bool rebuild_read(Rebuild *rebuild, const char *bytes, gsize length)
{
    while (length > 0 && !rebuild->has_none) {
        const char *newline = memrchr(bytes, '\n', length - 1);
        const char *line = newline ? newline + 1 : bytes;
        line_read(rebuild, line, bytes + length - line);
        length = line - bytes;
    }
    exchange_offer(rebuild);
    return !rebuild->has_none && rebuild->values <= VALUES_MAX && missing_count(rebuild) > 0;
}

/* Cache marks move with every request, so they are kept apart from what is hashed. */
static void cache_marks_add(json_t *body, const json_t *marks)
{
    size_t index, depth;
    json_t *mark, *part;
    json_array_foreach(marks, index, mark) {
        json_t *target = body;
        json_array_foreach(json_object_get(mark, "path"), depth, part) {
            target = json_is_string(part) ? json_object_get(target, json_string_value(part))
                                          : json_array_get(target, json_integer_value(part));
        }
        json_object_set(target, "cache_control", json_object_get(mark, "value"));
    }
}

static json_t *body_new(const Rebuild *rebuild)
{
    json_t *body = json_object();
    json_object_update(body, rebuild->params);
    json_object_update(body, rebuild->shape);
    json_t *messages = json_array();
    json_object_set_new(body, "messages", messages);
    /* Equal messages share a hash, and only one of them may get a mark. */
    gsize bytes = 0;
    for (size_t index = 0; index < json_array_size(rebuild->hashes); index++) {
        const json_t *message = bytes <= BODY_BYTES_MAX ? message_at(rebuild, index) : NULL;
        g_autofree char *text = message ? json_to_string(message) : NULL;
        bytes += text ? strlen(text) + json_count_values(text, strlen(text)) * VALUE_BYTES : 0;
        json_array_append_new(messages, json_deep_copy(message) ?: json_null());
    }
    cache_marks_add(body, json_object_get(rebuild->request, "cacheControl"));
    return body;
}

static json_t *response_new(const json_t *records)
{
    json_t *response = json_object();
    json_t *content = json_array();
    size_t index;
    json_t *record;
    json_array_foreach(records, index, record) {
        g_autoptr(json_t) blocks = blocks_of(record);
        json_array_extend(content, blocks);
        json_object_update(response, json_object_get(record, "message"));
        json_object_set(response, "status", json_object_get(record, "apiErrorStatus"));
        json_object_set(response, "error", json_object_get(record, "error"));
    }
    json_object_set_new(response, "content", content);
    return response;
}

json_t *rebuild_finish(Rebuild *rebuild)
{
    return json_pack("{s:o?, s:o, s:i}", "request", rebuild->request ? body_new(rebuild) : NULL,
                     "response", response_new(rebuild->records), "missing",
                     rebuild->request ? missing_count(rebuild) : 0);
}
