#include "backend/conductor/conversation/calls.h"

#include "backend/conductor/conversation/logs.h"
#include "backend/conductor/conversation/text.h"
#include "backend/conductor/conversation/turns.h"

/* Real turns have a few dozen at once. The limit keeps a broken transcript's state small. */
#define OPEN_CALLS_MAX 256

static json_t *calls_open(const Feed *feed)
{
    return state_part(feed->state, "calls");
}

json_t *asks_open(const Feed *feed)
{
    return state_part(feed->state, "asks");
}

char *call_signature(const char *agent, const char *tool, const json_t *input)
{
    g_autoptr(json_t) parts = json_pack("[s?, s?, O?]", agent, tool, input);
    g_autofree char *text = json_dumps(parts, JSON_COMPACT | JSON_SORT_KEYS);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, text ? text : "", -1);
}

json_t *call_find(const Feed *feed, const char *key)
{
    return key ? json_object_get(calls_open(feed), key) : NULL;
}

static void ask_bind(Feed *feed, const char *ask_key, const char *call_key)
{
    field_set_str(json_object_get(asks_open(feed), ask_key), "call", call_key);
    field_set_str(call_find(feed, call_key), "ask", ask_key);
    feed_op(feed, json_pack("{s:s, s:s, s:s}", "op", "bind", "key", ask_key, "tool", call_key));
}

/* The entry with this signature that has no `partner` yet. */
static const char *entry_match(json_t *entries, const char *signature, const char *partner)
{
    const char *key;
    json_t *entry;
    json_object_foreach(entries, key, entry) {
        if (field_is(entry, "signature", signature) && !field_str(entry, partner))
            return key;
    }
    return NULL;
}

void call_open(Feed *feed, const char *key, const char *tool, const char *signature)
{
    if (!call_find(feed, key) && json_object_size(calls_open(feed)) < OPEN_CALLS_MAX)
        json_object_set_new(calls_open(feed), key,
                            json_pack("{s:s, s:s, s:s*}", "tool", tool, "signature", signature,
                                      "parent", feed->parent));
    json_t *call = call_find(feed, key);
    if (!call)
        return;
    if (feed->at)
        field_set_int(call, "began_ms", time_parse(feed->at, 0));
    /* Bound again when the transcript places the call, so that its ask moves with it. */
    json_t *answered = json_object_get(turn_notes(feed), "unmatched");
    g_autofree char *ask_key = g_strdup(field_str(call, "ask") ?: entry_match(answered, signature, "call") ?: entry_match(asks_open(feed), signature, "call"));
    if (!ask_key)
        return;
    json_object_del(answered, ask_key);
    ask_bind(feed, ask_key, key);
}

void call_proceed(Feed *feed, const char *key)
{
    const char *ask_key = field_str(call_find(feed, key), "ask");
    if (ask_key)
        ask_close(feed, ask_key, ASK_IN_TERMINAL);
}

static void tasks_count(Feed *feed)
{
    int agents = 0, shells = 0;
    const char *key;
    json_t *call;
    json_object_foreach(calls_open(feed), key, call) {
        agents += field_bool(call, "is_agent");
        shells += field_str(call, "task") && !field_bool(call, "is_agent");
    }
    field_set_int(state_part(feed->patch, "stats"), "agents_running", agents);
    field_set_int(state_part(feed->patch, "stats"), "shells_running", shells);
}

void call_close(Feed *feed, const char *key)
{
    bool was_task = field_str(call_find(feed, key), "task") != NULL;
    call_proceed(feed, key);
    log_close(feed, key, was_task);
    json_object_del(calls_open(feed), key);
    if (was_task)
        tasks_count(feed);
}

void call_add_duration(const Feed *feed, const char *key, json_t *data)
{
    gint64 began_ms = field_int(call_find(feed, key), "began_ms");
    if (began_ms)
        field_set_int(data, "duration_ms", MAX(time_parse(feed->at, 0) - began_ms, 0));
}

void call_detach(Feed *feed, const char *key, const Task *task)
{
    call_proceed(feed, key);
    json_object_update_new(call_find(feed, key),
                           json_pack("{s:s, s:s, s:b}", "task", task->id, "started_by",
                                     task->started_by, "is_agent", task->is_agent));
    tasks_count(feed);
}

const char *call_of_task(const Feed *feed, const char *id)
{
    const char *key;
    json_t *call;
    json_object_foreach(calls_open(feed), key, call) {
        if (field_is(call, "task", id))
            return key;
    }
    return NULL;
}

static void call_stop(Feed *feed, const char *key, bool with_session)
{
    const char *ask_key = field_str(call_find(feed, key), "ask");
    if (ask_key)
        ask_close(feed, ask_key, ASK_WITHDRAWN);
    json_t *data = json_pack("{s:s, s:o}", "status", "stopped", "with_session",
                             with_session ? json_true() : json_null());
    feed_put(feed, (ItemChange){ key, .data = data });
    call_close(feed, key);
}

void calls_end(Feed *feed, bool everything)
{
    const char *key;
    json_t *entry;
    void *next;
    json_object_foreach_safe(asks_open(feed), next, key, entry) {
        if (everything || !field_bool(entry, "of_subagent"))
            ask_close(feed, key, ASK_WITHDRAWN);
    }
    json_object_foreach_safe(calls_open(feed), next, key, entry) {
        if (everything || (!field_str(entry, "parent") && !field_str(entry, "task")))
            call_stop(feed, key, everything);
    }
}

void calls_end_below(Feed *feed, const char *parent)
{
    const char *key;
    json_t *call;
    void *next;
    json_object_foreach_safe(calls_open(feed), next, key, call) {
        if (field_is(call, "parent", parent) && !field_str(call, "task"))
            call_stop(feed, key, false);
    }
}

void ask_open(Feed *feed, const char *key, const char *text, json_t *data, const char *signature,
              bool of_subagent)
{
    if (json_object_get(asks_open(feed), key)) {
        json_decref(data);
        return;
    }
    json_object_set_new(asks_open(feed), key,
                        json_pack("{s:s, s:s, s:s, s:b, s:I}", "ask", field_str(data, "ask"),
                                  "tool", field_str(data, "tool"), "signature", signature,
                                  "of_subagent", of_subagent, "opened_ms",
                                  (json_int_t)feed->now_ms));
    feed_put(feed, (ItemChange){ key, of_subagent ? PLACE_NEXT : PLACE_EARLY, "ask", text, data });
    feed_op(feed, json_pack("{s:s, s:s}", "op", "ask", "key", key));
    const char *call_key = entry_match(calls_open(feed), signature, "ask");
    if (call_key)
        ask_bind(feed, key, call_key);
}

void ask_close(Feed *feed, const char *key, const char *decision)
{
    const json_t *ask = json_object_get(asks_open(feed), key);
    if (!ask)
        return;
    /* Its call may still come. If a user's hook changed the input, none will, so it stays here. */
    if (!field_str(ask, "call") && !feed->parent) {
        feed_put(feed, (ItemChange){ key, PLACE_NEXT });
        json_object_set_new(turn_notes(feed), "unmatched",
                            json_pack("{s:{s:s}}", key, "signature", field_str(ask, "signature")));
    }
    /* An answer from a card that the agent never got must not stand as what happened. */
    if (decision)
        feed_op(feed, json_pack("{s:s, s:s, s:{s:s}, s:b}", "op", "settle", "key", key, "outcome",
                                "decision", decision, "overrule", !field_bool(ask, "told")));
    json_object_del(asks_open(feed), key);
}
