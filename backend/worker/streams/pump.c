#include "backend/worker/streams/pump.h"

#include "backend/worker/sql.h"
#include "backend/worker/streams/stream.h"
#include "backend/worker/worker.h"

#include <string.h>

#define BATCH_EVENTS 200
#define WRITE_BYTES_MAX (256 * 1024)
/* A process can die between its commit and the bell. */
#define LOOK_US G_USEC_PER_SEC
/* Bounds what is remembered of sessions long quiet. */
#define SIGHTS_KEPT_US (600 * G_TIME_SPAN_SECOND)

typedef struct {
    gint64 id;
    const char *session_id;
    const char *user_id; /* if set, this is an access change for that user alone */
    bool listed;
    int reach;
    GString *text;
} Event;

typedef struct {
    gint64 after;
    PGresult *rows;
    Event events[BATCH_EVENTS];
    int count;
    GHashTable *questions; /* session id to the set of credentials whose sight of it is unknown */
} Batch;

static GMutex wake_lock;
static GCond wake_signal;
static bool is_woken;

static Db *db;
static gint64 head = -1;

void pump_wake(void)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&wake_lock);
    is_woken = true;
    g_cond_signal(&wake_signal);
}

static const char *cell(const PGresult *rows, int row, int column)
{
    return PQgetisnull(rows, row, column) ? NULL : PQgetvalue(rows, row, column);
}

static void batch_free(Batch *batch)
{
    for (int index = 0; index < batch->count; index++)
        g_string_free(batch->events[index].text, true);
    g_hash_table_unref(batch->questions);
    PQclear(batch->rows);
    g_free(batch);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Batch, batch_free)

static Batch *batch_read(gint64 after, GError **error)
{
    g_autofree char *after_text = g_strdup_printf("%ld", after);
    PGresult *rows = db_query(db, "SELECT * FROM feed.read($1, " G_STRINGIFY(BATCH_EVENTS) ")",
                              &(DbParam){ after_text }, 1, error);
    if (!rows)
        return NULL;

    Batch *batch = g_new(Batch, 1);
    batch->after = after;
    batch->rows = rows;
    batch->count = PQntuples(rows);
    batch->questions =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    for (int row = 0; row < batch->count; row++) {
        Event *event = &batch->events[row];
        *event = (Event){
            .id = g_ascii_strtoll(cell(rows, row, 0), NULL, 10),
            .session_id = cell(rows, row, 2),
            .user_id = cell(rows, row, 3),
            .listed = *cell(rows, row, 4) == 't',
            .reach = g_ascii_digit_value(*cell(rows, row, 5)),
            .text = g_string_new(NULL),
        };
        g_string_printf(event->text, "id: %ld\nevent: %s\ndata: %s\n\n", event->id,
                        cell(rows, row, 1), cell(rows, row, 6));
    }
    return batch;
}

/* Runs a query whose first parameter is a list of credentials, and returns those that it keeps. */
static GHashTable *credentials_filter(const char *sql, char **ids, const char *session_id,
                                      GError **error)
{
    g_autofree char *joined = g_strjoinv(",", ids);
    g_autofree char *array = g_strconcat("{", joined, "}", NULL);
    g_autoptr(PGresult) rows =
        db_query(db, sql, (DbParam[]){ { array }, { session_id } }, session_id ? 2 : 1, error);
    if (!rows)
        return NULL;
    GHashTable *kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int row = 0; row < PQntuples(rows); row++)
        g_hash_table_add(kept, g_strdup(cell(rows, row, 0)));
    return kept;
}

static bool questions_answer(Batch *batch, GError **error)
{
    GHashTableIter questions;
    g_hash_table_iter_init(&questions, batch->questions);
    for (void *session_id, *askers; g_hash_table_iter_next(&questions, &session_id, &askers);) {
        g_autofree char **ids = (char **)g_hash_table_get_keys_as_array(askers, NULL);
        g_autoptr(GHashTable) viewers =
            credentials_filter("SELECT feed.viewers($1, $2)", ids, session_id, error);
        if (!viewers)
            return false;

        g_autoptr(GMutexLocker) locker = streams_lock();
        for (char **id = ids; *id; id++) {
            Caller *caller = caller_find(*id);
            bool sees = g_hash_table_contains(viewers, *id);
            if (caller)
                caller_note_sight(caller, session_id, sees ? SIGHT_VISIBLE : SIGHT_HIDDEN);
        }
    }
    g_hash_table_remove_all(batch->questions);
    return true;
}

static Sight sight_ask(Batch *batch, const Caller *caller, const char *session_id)
{
    Sight sight = caller_sight(caller, session_id);
    if (sight != SIGHT_UNKNOWN)
        return sight;
    GHashTable *askers = g_hash_table_lookup(batch->questions, session_id);
    if (!askers) {
        askers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_hash_table_insert(batch->questions, g_strdup(session_id), askers);
    }
    g_hash_table_add(askers, g_strdup(caller->credential_id));
    return SIGHT_UNKNOWN;
}

/* A stream ends when its caller loses a session that it follows. */
static Sight access_change_sight(Batch *batch, Stream *stream, const Event *event)
{
    if (g_strcmp0(event->user_id, stream->caller->user_id) != 0)
        return SIGHT_HIDDEN;
    Sight result = SIGHT_VISIBLE;
    for (char **id = stream->session_ids; *id; id++) {
        Sight sight = sight_ask(batch, stream->caller, *id);
        if (sight == SIGHT_HIDDEN)
            stream_close(stream);
        if (sight != SIGHT_VISIBLE)
            result = SIGHT_UNKNOWN;
    }
    return result;
}

static Sight event_sight(Batch *batch, Stream *stream, const Event *event)
{
    if (event->id <= stream->cursor)
        return SIGHT_HIDDEN;
    if (event->user_id)
        return access_change_sight(batch, stream, event);
    bool is_wanted =
        event->listed || g_strv_contains((const char **)stream->session_ids, event->session_id);
    if (!is_wanted || event->reach > stream->caller->reach)
        return SIGHT_HIDDEN;
    return sight_ask(batch, stream->caller, event->session_id);
}

/* Stops at the first event that SQL has to be asked about, but notes the later questions too. */
static void stream_offer(Batch *batch, Stream *stream, GString *out)
{
    bool is_stopped = false;
    g_string_truncate(out, 0);
    for (int index = 0; index < batch->count && out->len < WRITE_BYTES_MAX; index++) {
        const Event *event = &batch->events[index];
        Sight sight = event_sight(batch, stream, event);
        is_stopped |= sight == SIGHT_UNKNOWN;
        if (is_stopped)
            continue;
        if (sight == SIGHT_VISIBLE)
            g_string_append_len(out, event->text->str, event->text->len);
        stream->cursor = MAX(stream->cursor, event->id);
    }
    if (out->len > 0 && !stream->closing)
        stream_write(stream, out->str, out->len);
}

static bool batch_offer(Batch *batch, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    while (batch->count > 0) {
        g_autoptr(GMutexLocker) locker = streams_lock();
        for (GList *link = streams_all(); link; link = link->next) {
            Stream *stream = link->data;
            if (stream_is_ready(stream) && stream->cursor >= batch->after)
                stream_offer(batch, stream, out);
        }
        g_clear_pointer(&locker, g_mutex_locker_free);
        if (g_hash_table_size(batch->questions) == 0)
            break;
        if (!questions_answer(batch, error))
            return false;
    }
    return true;
}

/* Ends the streams of callers who are signed out, revoked or expired. */
static bool credentials_check(bool forget_sights, GError **error)
{
    g_autoptr(GMutexLocker) locker = streams_lock();
    if (forget_sights)
        callers_forget_sights();
    g_auto(GStrv) ids = callers_list();
    g_clear_pointer(&locker, g_mutex_locker_free);
    if (!*ids)
        return true;

    g_autoptr(GHashTable) live =
        credentials_filter("SELECT feed.live_credentials($1)", ids, NULL, error);
    if (!live || g_hash_table_size(live) == g_strv_length(ids))
        return live != NULL;

    locker = streams_lock();
    for (GList *link = streams_all(); link; link = link->next) {
        Stream *stream = link->data;
        const char *id = stream->caller->credential_id;
        if (!g_hash_table_contains(live, id) && g_strv_contains((const char **)ids, id))
            stream_close(stream);
    }
    return true;
}

/* Before any of the batch goes out, so that nothing follows the loss of access. */
static bool access_changes_apply(const Batch *batch, GError **error)
{
    bool has_change = false;
    for (int index = 0; index < batch->count; index++) {
        const char *user_id = batch->events[index].user_id;
        if (user_id)
            bus_publish(worker_bus, TOPIC_REVOKE, user_id, strlen(user_id));
        has_change |= user_id != NULL;
    }
    return !has_change || credentials_check(true, error);
}

static bool head_advance(GError **error)
{
    if (head < 0) {
        g_autoptr(PGresult) rows = db_query(db, "SELECT app.last_event_id()", NULL, 0, error);
        if (!rows)
            return false;
        head = g_ascii_strtoll(cell(rows, 0, 0), NULL, 10);
    }
    g_autoptr(Batch) batch = batch_read(head, error);
    if (!batch || !access_changes_apply(batch, error) || !batch_offer(batch, error))
        return false;
    if (batch->count > 0)
        head = batch->events[batch->count - 1].id;
    if (batch->count == BATCH_EVENTS)
        pump_wake();
    return true;
}

/* The nearest first, so that a long replay does not hold up a short one. */
static gint64 nearest_behind(void)
{
    g_autoptr(GMutexLocker) locker = streams_lock();
    gint64 nearest = -1;
    for (GList *link = streams_all(); link; link = link->next) {
        const Stream *stream = link->data;
        if (stream_is_ready(stream) && stream->cursor < head)
            nearest = MAX(nearest, stream->cursor);
    }
    return nearest;
}

static bool behind_advance(GError **error)
{
    gint64 cursor = nearest_behind();
    if (cursor < 0)
        return true;
    g_autoptr(Batch) batch = batch_read(cursor, error);
    if (!batch)
        return false;
    /* Newer events wait for the head, which applies their access changes first. */
    while (batch->count > 0 && batch->events[batch->count - 1].id > head)
        g_string_free(batch->events[--batch->count].text, true);
    if (batch->count > 0)
        pump_wake();
    return batch_offer(batch, error);
}

static void wake_wait(gint64 until)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&wake_lock);
    while (!is_woken && g_cond_wait_until(&wake_signal, &wake_lock, until))
        continue;
    is_woken = false;
}

static void *pump_run(G_GNUC_UNUSED void *data)
{
    gint64 next_look = 0, next_forget = 0;
    bool was_failing = false;
    while (true) {
        wake_wait(next_look);
        gint64 now = g_get_monotonic_time();
        g_autoptr(GError) error = NULL;
        if (head_advance(&error) && behind_advance(&error) && now >= next_look)
            credentials_check(now >= next_forget, &error);
        if (now >= next_look && now >= next_forget)
            next_forget = now + SIGHTS_KEPT_US;
        if (now >= next_look)
            next_look = now + LOOK_US;

        if (error && !was_failing)
            g_warning("Could not read events: %s", error->message);
        was_failing = error != NULL;
    }
    return NULL;
}

static void on_bell(G_GNUC_UNUSED const char *topic, G_GNUC_UNUSED const char *text,
                    G_GNUC_UNUSED gsize length, G_GNUC_UNUSED void *data)
{
    pump_wake();
}

void pump_start(const char *conninfo)
{
    db = db_new(conninfo, CALLER_ROLE);
    bus_subscribe(worker_bus, TOPIC_EVENTS, on_bell, NULL, NULL);
    g_thread_unref(g_thread_new("pump", pump_run, NULL));
}
