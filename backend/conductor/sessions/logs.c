#include "backend/conductor/sessions/logs.h"

#include "backend/conductor/conversation/calls.h"
#include "backend/conductor/conversation/logs.h"
#include "backend/conductor/links/bridges.h"
#include "backend/conductor/links/ptyd.h"

/* Small enough for a page of items to carry uncut. */
#define TAIL_BYTES 3600
/* Most commands are over before this, and then cost nothing. */
#define ROUND_MS 500
/* A server that runs for hours is looked at less often, since each change is an event. */
#define SLOW_AFTER_ROUNDS 120
#define SLOW_EVERY_ROUNDS 8

typedef struct {
    Session *session;
    char *key;
    bool is_last;
} Reading;

static void reading_free(Reading *reading)
{
    reading->session->logs.pending--;
    session_unref(reading->session);
    g_free(reading->key);
    g_free(reading);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reading, reading_free)

/* NULL if the call has ended meanwhile. */
static json_t *reading_entry(const Reading *reading)
{
    if (reading->session->is_dropped)
        return NULL;
    session_touch(reading->session);
    return json_object_get(logs_followed(&reading->session->feed), reading->key);
}

static void on_found(Message *reply, G_GNUC_UNUSED const GError *error, void *data)
{
    g_autoptr(Reading) reading = data;
    const char *path = reply ? field_str(reply->json, "path") : NULL;
    if (field_str(reading_entry(reading), "mark") && path)
        log_follow(&reading->session->feed, reading->key, path);
}

static void on_read(Message *reply, const GError *error, void *data)
{
    g_autoptr(Reading) reading = data;
    Feed *feed = &reading->session->feed;
    json_t *entry = reading_entry(reading);
    gint64 size = reply ? field_int(reply->json, "size") : 0;
    if (entry && reply && size != field_int(entry, "size")) {
        gsize length;
        const char *bytes = g_bytes_get_data(reply->payload, &length);
        log_show(feed, reading->key, bytes, MIN(length, TAIL_BYTES), size <= TAIL_BYTES);
        field_set_int(entry, "size", size);
    }
    if (entry && reading->is_last && (reply || error_code(error) != ERROR_UNAVAILABLE))
        json_object_del(logs_followed(feed), reading->key);
}

static json_t *known_paths(const Session *session)
{
    json_t *paths = json_array();
    const char *key;
    json_t *entry;
    json_object_foreach(logs_followed(&session->feed), key, entry)
        json_array_append(paths, json_object_get(entry, "path"));
    return paths;
}

static void log_read(Session *session, const char *key, const json_t *entry)
{
    Reading reading = { session_ref(session), g_strdup(key), field_bool(entry, "closed") };
    void *data = g_memdup2(&reading, sizeof reading);
    session->logs.pending++;
    if (field_str(entry, "path")) {
        json_t *args = json_pack("{s:s, s:i, s:i, s:b}", "path", field_str(entry, "path"), "offset",
                                 -TAIL_BYTES, "limit", TAIL_BYTES, "no_link", true);
        bridge_call(session->owner_id, "file_read", args, NULL, on_read, data);
        return;
    }
    json_t *args = json_pack("{s:I, s:s, s:o}", "pid",
                             (json_int_t)field_int(ptyd_process(session->pty_id), "pid"), "mark",
                             field_str(entry, "mark"), "except", known_paths(session));
    bridge_call(session->owner_id, "output_find", args, NULL, on_found, data);
}

void logs_step(Session *session)
{
    json_t *logs = logs_followed(&session->feed);
    Logs *state = &session->logs;
    if (json_object_size(logs) != state->count) {
        state->count = json_object_size(logs);
        state->rounds = 0;
    }
    bool is_round = session->feed.now_ms >= state->round_ms + ROUND_MS;
    if (state->count == 0 || is_round)
        state->round_ms = session->feed.now_ms;
    if (state->pending > 0 || state->count == 0 || !is_round)
        return;

    bool is_due = ++state->rounds < SLOW_AFTER_ROUNDS || state->rounds % SLOW_EVERY_ROUNDS == 0;
    const char *key;
    json_t *entry;
    json_object_foreach(logs, key, entry) {
        const char *ask = field_str(call_find(&session->feed, key), "ask");
        if (ask && json_object_get(asks_open(&session->feed), ask))
            state->rounds = 0;
        else if (is_due || field_bool(entry, "closed"))
            log_read(session, key, entry);
    }
}
