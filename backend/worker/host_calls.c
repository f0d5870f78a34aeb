#include "backend/worker/host_calls.h"

#include "backend/worker/worker.h"
#include "ptyd/lib/uuid.h"

#include <string.h>

#define WAIT_SECONDS_DEFAULT 10
#define SWEEP_MS 100
#define FIRST_REPEAT_US (400 * 1000)
#define STEP_THREADS 4
#define PARKED_MAX 4096
#define PARKED_BY_CALLER_MAX 256

typedef struct {
    gint64 id;
    Request *req;
    HostStep then;
    bool may_fail;
    guint caller; /* a hash */
    char *topic;
    char *text;
    gint64 deadline, repeat_at, repeat_after; /* monotonic microseconds */
    json_t *result;
    GError *error;
} Parked;

static GMutex lock;
static GHashTable *parked_calls;
static gint64 last_id;
static char *reply_topic;
static GThreadPool *steps;

static void parked_finish(void *data, G_GNUC_UNUSED void *pool_data)
{
    Parked *parked = data;
    if (parked->may_fail)
        g_clear_error(&parked->error);
    if (!parked->error && parked->then)
        parked->then(parked->req, parked->result, &parked->error);
    else if (!parked->error)
        request_reply(parked->req, parked->result);
    if (parked->error)
        request_fail(parked->req, parked->error);

    request_unref(parked->req);
    json_decref(parked->result);
    g_clear_error(&parked->error);
    g_free(parked->topic);
    g_free(parked->text);
    g_free(parked);
}

static void parked_send(Parked *parked, gint64 now)
{
    bool is_sent = bus_publish(worker_bus, parked->topic, parked->text, strlen(parked->text));
    parked->repeat_at = is_sent ? now + parked->repeat_after : now;
    if (is_sent)
        parked->repeat_after += parked->repeat_after / 2;
}

static void on_reply(G_GNUC_UNUSED const char *topic, const char *text, gsize length,
                     G_GNUC_UNUSED void *data)
{
    g_autoptr(json_t) reply = json_parse(text, length, NULL);
    gint64 id = field_int(reply, "id");
    Parked *parked = NULL;
    g_mutex_lock(&lock);
    g_hash_table_steal_extended(parked_calls, &id, NULL, (void **)&parked);
    g_mutex_unlock(&lock);
    if (!parked)
        return;

    parked->result = json_incref(json_object_get(reply, "result"));
    if (!parked->result)
        parked->error = error_from_json(json_object_get(reply, "error"));
    /* A reply without a body cannot block, and keystrokes are spared a thread's wake-up. */
    if (!parked->then && !parked->req->route->reply && !parked->req->route->media)
        parked_finish(parked, NULL);
    else
        g_thread_pool_push(steps, parked, NULL);
}

static gboolean parked_sweep(G_GNUC_UNUSED void *key, void *value, void *now_pointer)
{
    Parked *parked = value;
    gint64 now = *(gint64 *)now_pointer;
    if (now < parked->deadline) {
        if (now >= parked->repeat_at)
            parked_send(parked, now);
        return false;
    }
    if (bus_is_ready(worker_bus))
        fail(&parked->error, ERROR_UNAVAILABLE, "The host's %s does not answer",
             strrchr(parked->topic, ':') + 1);
    else
        fail(&parked->error, ERROR_UNAVAILABLE, "Redis is not reachable");
    g_thread_pool_push(steps, parked, NULL);
    return true;
}

static gboolean sweep(G_GNUC_UNUSED void *data)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    gint64 now = g_get_monotonic_time();
    g_hash_table_foreach_steal(parked_calls, parked_sweep, &now);
    return G_SOURCE_CONTINUE;
}

void host_calls_init(void)
{
    g_autofree char *worker_id = uuid_new();
    reply_topic = g_strconcat("cterm:worker:", worker_id, NULL);
    parked_calls = g_hash_table_new(g_int64_hash, g_int64_equal);
    steps = g_thread_pool_new(parked_finish, NULL, STEP_THREADS, false, NULL);
    bus_subscribe(worker_bus, reply_topic, on_reply, NULL, NULL);
    g_timeout_add(SWEEP_MS, sweep, NULL);
}

static bool parked_has_room(guint caller)
{
    guint count = 0, total = g_hash_table_size(parked_calls);
    GHashTableIter calls;
    g_hash_table_iter_init(&calls, parked_calls);
    for (Parked *parked;
         total >= PARKED_BY_CALLER_MAX && g_hash_table_iter_next(&calls, NULL, (void **)&parked);)
        count += parked->caller == caller;
    return total < PARKED_MAX && count < PARKED_BY_CALLER_MAX;
}

bool host_call(Request *req, HostCall call)
{
    g_autoptr(json_t) args = call.args;
    gint64 wait = (gint64)(call.wait_seconds ?: WAIT_SECONDS_DEFAULT) * G_USEC_PER_SEC;
    gint64 now = g_get_monotonic_time();
    Parked *parked = g_new(Parked, 1);
    *parked = (Parked){
        .req = request_ref(req),
        .then = call.then,
        .may_fail = call.may_fail,
        .caller = g_str_hash(req->secret_hash ?: call.caller ?: ""),
        .topic = bus_calls_topic(call.host_id, call.part),
        .deadline = now + wait,
        .repeat_after = FIRST_REPEAT_US,
    };

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!parked_has_room(parked->caller)) {
        fail(&parked->error, ERROR_UNAVAILABLE, "Too many calls are waiting for a host");
        g_thread_pool_push(steps, parked, NULL);
        return true;
    }
    parked->id = ++last_id;
    parked->text =
        bus_calls_request(parked->id, call.name, args, reply_topic, g_get_real_time() + wait);
    g_hash_table_insert(parked_calls, &parked->id, parked);
    parked_send(parked, now);
    return true;
}

bool bridge_call(Request *req, const json_t *place, const char *name, json_t *args, HostStep then)
{
    json_t *relayed =
        json_pack("{s:s, s:s, s:o, s:O*}", "user_id", field_str(place, "user_id"), "name", name,
                  "args", args, "payload", json_object_get(args, "payload"));
    json_object_del(args, "payload");
    return host_call(
        req, (HostCall){ field_str(place, "host_id"), PART_CONDUCTOR, "bridge", relayed, then });
}
