#include "backend/worker/streams/stream.h"

#include "backend/worker/http/wire.h"
#include "backend/worker/streams/pump.h"
#include "backend/worker/worker.h"

#include <errno.h>
#include <glib-unix.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#define PING_SECONDS 15
/* How long a greeting waits for Redis to confirm the stream's terminal topic. */
#define GREETING_WAIT_MS 500
#define TERMINAL_BACKLOG_BYTES_MAX (8 * 1024 * 1024)
/* Left for requests, parked calls and connections. */
#define SPARE_DESCRIPTORS 512
/* For one link, or one session's token. */
#define GUEST_STREAMS_MAX 200
#define EPOLL_BATCH 256

#define STREAM_HEADERS                                      \
    "Status: 200 OK\r\nContent-Type: text/event-stream\r\n" \
    "Cache-Control: no-store\r\nX-Accel-Buffering: no\r\n\r\nretry: 500\n\n"

static GMutex lock;
static GQueue streams;
static GHashTable *by_topic; /* to an array, since a client may overlap two streams */
static guint streams_max;
static int epoll_fd;

GMutexLocker *streams_lock(void)
{
    return g_mutex_locker_new(&lock);
}

GList *streams_all(void)
{
    return streams.head;
}

char *stream_terminal_topic(const char *credential_id, const char *key)
{
    return g_strconcat("cterm:stream:", credential_id, ":", key, NULL);
}

bool stream_is_ready(const Stream *stream)
{
    return stream->greeted && !stream->closing && !stream->backlog;
}

static void stream_watch(Stream *stream, int operation)
{
    struct epoll_event watch = {
        .events = EPOLLRDHUP | (stream->backlog ? EPOLLOUT : 0),
        .data.ptr = stream,
    };
    epoll_ctl(epoll_fd, operation, stream->fd, &watch);
}

/* Removes from `records` what was sent. A broken socket shows up in epoll. */
static void records_send(const Stream *stream, GString *records)
{
    ssize_t sent = send(stream->fd, records->str, records->len, MSG_DONTWAIT);
    if (sent >= 0 || errno != EAGAIN)
        g_string_erase(records, 0, sent);
}

void stream_write(Stream *stream, const char *text, gsize length)
{
    if (stream->backlog) {
        wire_append(stream->backlog, stream->request_id, text, length);
        return;
    }
    g_autoptr(GString) records = g_string_sized_new(length + 16);
    wire_append(records, stream->request_id, text, length);
    records_send(stream, records);
    if (records->len > 0) {
        stream->backlog = g_steal_pointer(&records);
        stream_watch(stream, EPOLL_CTL_MOD);
    }
}

/* Each carries the cursor, so that a client resumes past the events that were not for it. */
static void stream_signal(Stream *stream, const char *type)
{
    char text[128];
    int length =
        g_snprintf(text, sizeof text, "id: %ld\nevent: %s\ndata: {}\n\n", stream->cursor, type);
    stream_write(stream, text, length);
}

void stream_close(Stream *stream)
{
    if (!stream->closing && !stream->backlog) {
        g_autoptr(GString) records = g_string_new(NULL);
        wire_append_end(records, stream->request_id);
        records_send(stream, records);
    }
    stream->closing = true;
    shutdown(stream->fd, SHUT_RDWR);
}

static void stream_greet(Stream *stream)
{
    if (stream->greeted)
        return;
    stream->greeted = true;
    stream_write(stream, STREAM_HEADERS, strlen(STREAM_HEADERS));
    stream_signal(stream, "hello");
    if (stream->was_reset)
        stream_signal(stream, "reset");
    pump_wake();
}

static void stream_free(Stream *stream)
{
    GPtrArray *sharing =
        stream->terminal_topic ? g_hash_table_lookup(by_topic, stream->terminal_topic) : NULL;
    if (sharing && g_ptr_array_remove(sharing, stream) && sharing->len == 0) {
        bus_unsubscribe(worker_bus, stream->terminal_topic);
        g_hash_table_remove(by_topic, stream->terminal_topic);
    }
    g_queue_unlink(&streams, &stream->link);
    close(stream->fd);
    caller_release(stream->caller);
    if (stream->backlog)
        g_string_free(stream->backlog, true);
    g_strfreev(stream->session_ids);
    g_free(stream->terminal_topic);
    g_free(stream);
}

static void backlog_flush(Stream *stream)
{
    records_send(stream, stream->backlog);
    if (stream->backlog->len > 0)
        return;
    g_string_free(g_steal_pointer(&stream->backlog), true);
    stream_watch(stream, EPOLL_CTL_MOD);
    pump_wake();
}

static gboolean on_epoll(G_GNUC_UNUSED int fd, G_GNUC_UNUSED GIOCondition condition,
                         G_GNUC_UNUSED void *data)
{
    g_autoptr(GMutexLocker) locker = streams_lock();
    struct epoll_event events[EPOLL_BATCH];
    int count = epoll_wait(epoll_fd, events, EPOLL_BATCH, 0);
    for (int index = 0; index < count; index++) {
        if (events[index].events == EPOLLOUT)
            backlog_flush(events[index].data.ptr);
        else
            stream_free(events[index].data.ptr);
    }
    return G_SOURCE_CONTINUE;
}

static void on_terminal_frame(G_GNUC_UNUSED const char *topic, const char *text, gsize length,
                              void *data)
{
    g_autoptr(GString) event = g_string_sized_new(length + 32);
    g_string_append(event, "event: terminal\ndata: ");
    g_string_append_len(event, text, length);
    g_string_append(event, "\n\n");

    g_autoptr(GMutexLocker) locker = streams_lock();
    GPtrArray *sharing = data;
    for (guint index = 0; index < sharing->len; index++) {
        Stream *stream = sharing->pdata[index];
        bool has_room = !stream->backlog || stream->backlog->len < TERMINAL_BACKLOG_BYTES_MAX;
        if (stream->greeted && has_room)
            stream_write(stream, event->str, event->len);
    }
}

static void on_topic_confirmed(void *data)
{
    g_autoptr(GMutexLocker) locker = streams_lock();
    GPtrArray *sharing = data;
    for (guint index = 0; index < sharing->len; index++)
        stream_greet(sharing->pdata[index]);
}

static gboolean topic_greet_anyway(void *topic)
{
    g_mutex_lock(&lock);
    GPtrArray *sharing = g_hash_table_lookup(by_topic, topic);
    g_mutex_unlock(&lock);
    if (sharing)
        on_topic_confirmed(sharing);
    return G_SOURCE_REMOVE;
}

/* The greeting waits, so that a viewer which attaches right after it gets its first frame. */
static void stream_join_topic(Stream *stream)
{
    GPtrArray *sharing = g_hash_table_lookup(by_topic, stream->terminal_topic);
    if (!sharing) {
        sharing = g_ptr_array_new();
        g_hash_table_insert(by_topic, g_strdup(stream->terminal_topic), sharing);
    }
    g_ptr_array_add(sharing, stream);
    bus_subscribe(worker_bus, stream->terminal_topic, on_terminal_frame, on_topic_confirmed,
                  sharing);
    g_timeout_add_full(G_PRIORITY_DEFAULT, GREETING_WAIT_MS, topic_greet_anyway,
                       g_strdup(stream->terminal_topic), g_free);
}

bool stream_open(Request *req, const json_t *identity, gint64 cursor, GError **error)
{
    g_autoptr(GMutexLocker) locker = streams_lock();
    if (streams.length >= streams_max)
        return fail(error, ERROR_UNAVAILABLE, "This worker holds its limit of %u streams",
                    streams_max);

    const Caller *known = caller_find(field_str(identity, "credential_id"));
    if (known && !known->user_id && known->stream_count >= GUEST_STREAMS_MAX)
        return fail(error, ERROR_THROTTLED, "This token has %d streams open", GUEST_STREAMS_MAX);

    gint64 last_id = field_int(identity, "last_id");
    Stream *stream = g_new0(Stream, 1);
    stream->link.data = stream;
    stream->fd = req->fd;
    req->fd = -1;
    stream->request_id = req->id;
    stream->caller = caller_acquire(identity);
    stream->session_ids = json_to_strv(json_object_get(req->args, "session_id"));
    stream->was_reset = cursor > last_id || cursor < field_int(identity, "first_id") - 1;
    stream->cursor = stream->was_reset ? last_id : cursor;
    g_queue_push_tail_link(&streams, &stream->link);
    stream_watch(stream, EPOLL_CTL_ADD);

    const char *key = field_str(req->args, "stream");
    if (key) {
        stream->terminal_topic = stream_terminal_topic(stream->caller->credential_id, key);
        stream_join_topic(stream);
    } else {
        stream_greet(stream);
    }
    return true;
}

void streams_resync(void)
{
    g_autoptr(GMutexLocker) locker = streams_lock();
    for (GList *link = streams.head; link; link = link->next) {
        Stream *stream = link->data;
        if (stream->terminal_topic && stream->greeted)
            stream_signal(stream, "terminal.resync");
    }
}

static void on_resync(G_GNUC_UNUSED const char *topic, G_GNUC_UNUSED const char *text,
                      G_GNUC_UNUSED gsize length, G_GNUC_UNUSED void *data)
{
    streams_resync();
}

static gboolean streams_ping(G_GNUC_UNUSED void *data)
{
    g_autoptr(GMutexLocker) locker = streams_lock();
    for (GList *link = streams.head; link; link = link->next) {
        if (stream_is_ready(link->data))
            stream_signal(link->data, "ping");
    }
    return G_SOURCE_CONTINUE;
}

void streams_init(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    streams_max = MIN(limit.rlim_cur, G_MAXINT) - MIN(SPARE_DESCRIPTORS, limit.rlim_cur / 2);

    by_topic =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    epoll_fd = epoll_create1(EPOLL_CLOEXEC);
    g_unix_fd_add(epoll_fd, G_IO_IN, on_epoll, NULL);
    g_timeout_add_seconds(PING_SECONDS, streams_ping, NULL);
    bus_subscribe(worker_bus, TOPIC_RESYNC, on_resync, NULL, NULL);
}
