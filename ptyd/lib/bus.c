#include "ptyd/lib/bus.h"

#include "ptyd/lib/process.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <hiredis/hiredis.h>
#include <hiredis/sds.h>
#include <string.h>
#include <sys/socket.h>

#define RECONNECT_MS 50
#define OUTPUT_BYTES_MAX (32 * 1024 * 1024)

typedef struct {
    Bus *bus;
    redisContext *redis;
    guint read_watch, write_watch;
} Connection;

typedef struct {
    BusReceive receive;
    BusReady confirmed;
    void *data;
} Subscription;

struct Bus {
    GMutex lock; /* never held while a callback runs */
    const char *address;
    char *password;
    Connection publisher, subscriber; /* a subscribed connection cannot publish */
    GHashTable *subscriptions;
    bool is_ready;
    BusReady ready;
    void *data;
};

static gboolean bus_connect(void *data);

/* Returns whether output still waits. A failure is left for the read watch to find. */
static bool connection_flush(Connection *connection)
{
    int done = 0;
    if (redisBufferWrite(connection->redis, &done) == REDIS_OK)
        return !done;
    shutdown(connection->redis->fd, SHUT_RDWR);
    return false;
}

static gboolean on_writable(G_GNUC_UNUSED int fd, G_GNUC_UNUSED GIOCondition condition, void *data)
{
    Connection *connection = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&connection->bus->lock);
    if (connection_flush(connection))
        return G_SOURCE_CONTINUE;
    connection->write_watch = 0;
    return G_SOURCE_REMOVE;
}

static void connection_send(Connection *connection, const char *format, ...)
{
    if (!connection->redis)
        return;
    va_list args;
    va_start(args, format);
    redisvAppendCommand(connection->redis, format, args);
    va_end(args);
    if (!connection->write_watch && connection_flush(connection))
        connection->write_watch =
            g_unix_fd_add(connection->redis->fd, G_IO_OUT, on_writable, connection);
}

static void connection_close(Connection *connection)
{
    g_clear_handle_id(&connection->read_watch, g_source_remove);
    g_clear_handle_id(&connection->write_watch, g_source_remove);
    g_clear_pointer(&connection->redis, redisFree);
}

static void bus_drop(Bus *bus)
{
    g_mutex_lock(&bus->lock);
    if (bus->is_ready)
        g_message("Lost the link to Redis; reconnecting");
    bus->is_ready = false;
    connection_close(&bus->publisher);
    connection_close(&bus->subscriber);
    g_mutex_unlock(&bus->lock);
    g_timeout_add(RECONNECT_MS, bus_connect, bus);
}

static void subscriber_handle(Bus *bus, const redisReply *reply)
{
    bool is_list = reply->type == REDIS_REPLY_ARRAY && reply->elements >= 2;
    const char *kind = is_list ? reply->element[0]->str : reply->str;

    g_mutex_lock(&bus->lock);
    /* The PING follows the subscriptions, so its answer confirms them all. */
    bool is_pong = kind && g_ascii_strcasecmp(kind, "pong") == 0;
    bus->is_ready |= is_pong;
    const char *topic = is_list ? reply->element[1]->str : NULL;
    Subscription *found = topic ? g_hash_table_lookup(bus->subscriptions, topic) : NULL;
    Subscription subscription = found ? *found : (Subscription){ 0 };
    g_mutex_unlock(&bus->lock);

    if (is_pong && bus->ready)
        bus->ready(bus->data);
    else if (found && g_strcmp0(kind, "message") == 0 && reply->elements == 3)
        subscription.receive(topic, reply->element[2]->str, reply->element[2]->len,
                             subscription.data);
    else if (subscription.confirmed && g_strcmp0(kind, "subscribe") == 0)
        subscription.confirmed(subscription.data);
}

static gboolean on_readable(G_GNUC_UNUSED int fd, G_GNUC_UNUSED GIOCondition condition, void *data)
{
    Connection *connection = data;
    Bus *bus = connection->bus;
    g_autoptr(GPtrArray) replies = g_ptr_array_new_with_free_func(freeReplyObject);

    g_mutex_lock(&bus->lock);
    bool is_open = redisBufferRead(connection->redis) == REDIS_OK;
    for (void *reply = NULL; is_open; g_ptr_array_add(replies, reply)) {
        is_open = redisGetReplyFromReader(connection->redis, &reply) == REDIS_OK;
        if (!is_open || !reply)
            break;
    }
    g_mutex_unlock(&bus->lock);

    for (guint index = 0; index < replies->len; index++) {
        const redisReply *reply = replies->pdata[index];
        if (reply->type == REDIS_REPLY_ERROR)
            g_warning("Redis refused a command: %s", reply->str);
        if (connection == &bus->subscriber)
            subscriber_handle(bus, reply);
    }
    if (!is_open)
        bus_drop(bus);
    return G_SOURCE_CONTINUE;
}

static redisContext *redis_open(const char *address)
{
    const char *colon = strrchr(address, ':');
    if (address[0] == '/' || !colon)
        return redisConnectUnixNonBlock(address);
    g_autofree char *host = g_strndup(address, colon - address);
    return redisConnectNonBlock(host, (int)g_ascii_strtoll(colon + 1, NULL, 10));
}

static bool connection_open(Connection *connection, Bus *bus)
{
    *connection = (Connection){ .bus = bus, .redis = redis_open(bus->address) };
    if (!connection->redis || connection->redis->err)
        return false;
    int fd = connection->redis->fd;
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    connection->read_watch = process_poll_fd(fd, G_IO_IN | G_IO_HUP, on_readable, connection);
    if (bus->password)
        connection_send(connection, "AUTH %s", bus->password);
    return true;
}

static gboolean bus_connect(void *data)
{
    Bus *bus = data;
    g_mutex_lock(&bus->lock);
    bool is_open = connection_open(&bus->publisher, bus) && connection_open(&bus->subscriber, bus);
    if (is_open) {
        /* Each count of receivers would wake this process for nothing. */
        connection_send(&bus->publisher, "CLIENT REPLY OFF");
        GHashTableIter topics;
        g_hash_table_iter_init(&topics, bus->subscriptions);
        for (void *topic; g_hash_table_iter_next(&topics, &topic, NULL);)
            connection_send(&bus->subscriber, "SUBSCRIBE %s", topic);
        connection_send(&bus->subscriber, "PING");
    }
    g_mutex_unlock(&bus->lock);
    if (!is_open)
        bus_drop(bus);
    return G_SOURCE_REMOVE;
}

Bus *bus_new(BusReady ready, void *data)
{
    Bus *bus = g_new0(Bus, 1);
    bus->address = process_setting("CTERM_REDIS");
    bus->subscriptions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    bus->ready = ready;
    bus->data = data;

    g_autoptr(GError) error = NULL;
    const char *password_file = g_getenv("CTERM_REDIS_PASSWORD_FILE");
    if (password_file && !g_file_get_contents(password_file, &bus->password, NULL, &error))
        process_die(error);
    if (bus->password)
        g_strstrip(bus->password);

    /* From the loop, so that the caller's first subscriptions count towards being ready. */
    g_idle_add_full(G_PRIORITY_DEFAULT, bus_connect, bus, NULL);
    return bus;
}

bool bus_is_ready(Bus *bus)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bus->lock);
    return bus->is_ready;
}

void bus_subscribe(Bus *bus, const char *topic, BusReceive receive, BusReady confirmed, void *data)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bus->lock);
    Subscription subscription = { receive, confirmed, data };
    g_hash_table_replace(bus->subscriptions, g_strdup(topic),
                         g_memdup2(&subscription, sizeof subscription));
    connection_send(&bus->subscriber, "SUBSCRIBE %s", topic);
}

void bus_unsubscribe(Bus *bus, const char *topic)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bus->lock);
    if (g_hash_table_remove(bus->subscriptions, topic))
        connection_send(&bus->subscriber, "UNSUBSCRIBE %s", topic);
}

bool bus_publish(Bus *bus, const char *topic, const char *text, gsize length)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bus->lock);
    if (!bus->is_ready || sdslen(bus->publisher.redis->obuf) > OUTPUT_BYTES_MAX)
        return false;
    connection_send(&bus->publisher, "PUBLISH %s %b", topic, text, length);
    return true;
}

void bus_ring(Bus *bus, const char *topic)
{
    bus_publish(bus, topic, "", 0);
}
