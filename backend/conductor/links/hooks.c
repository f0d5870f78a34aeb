#include "backend/conductor/links/hooks.h"

#include "backend/conductor/conversation/text.h"
#include "backend/hook/protocol.h"
#include "backend/store/secrets.h"
#include "ptyd/lib/unix_socket.h"

#include <errno.h>
#include <glib-unix.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#define TRANSFER_SECONDS 10
/* For each account, so that one cannot take the descriptors or memory that the others need. */
#define OPEN_MAX 256
#define HELD_BYTES_MAX (4 * HOOK_PAYLOAD_BYTES_MAX)
#define PARSED_VALUE_BYTES 100

typedef struct {
    guint open;
    gsize bytes;
} Usage;

static HookArrived on_arrived;
static GHashTable *usages; /* by uid */

static Usage *usage_get(const Hook *hook)
{
    void *key = GUINT_TO_POINTER(hook->uid);
    if (!g_hash_table_contains(usages, key))
        g_hash_table_insert(usages, key, g_new0(Usage, 1));
    return g_hash_table_lookup(usages, key);
}

/* Returns whether the account is still within its limit. */
static bool hook_charge(Hook *hook, gsize bytes)
{
    hook->charged += bytes;
    usage_get(hook)->bytes += bytes;
    return usage_get(hook)->bytes <= HELD_BYTES_MAX;
}

static void transfer_stop(Hook *hook)
{
    g_clear_handle_id(&hook->watch, g_source_remove);
    g_clear_handle_id(&hook->timer, g_source_remove);
    if (hook->bytes)
        g_string_free(g_steal_pointer(&hook->bytes), true);
}

void hook_free(Hook *hook)
{
    usage_get(hook)->open--;
    usage_get(hook)->bytes -= hook->charged;
    transfer_stop(hook);
    close(hook->fd);
    json_decref(hook->payload);
    g_free(hook->token_hash);
    g_free(hook->kind);
    g_free(hook->id);
    g_free(hook);
}

static gboolean on_overdue(void *hook)
{
    hook_free(hook);
    return G_SOURCE_CONTINUE;
}

static void transfer_wait(Hook *hook, GIOCondition condition, GUnixFDSourceFunc resume)
{
    if (hook->watch)
        return;
    hook->watch = g_unix_fd_add(hook->fd, condition, resume, hook);
    hook->timer = g_timeout_add_seconds(TRANSFER_SECONDS, on_overdue, hook);
}

typedef enum {
    PARSE_MORE,
    PARSE_DONE,
    PARSE_BROKEN
} Parse;

static Parse hook_parse(Hook *hook)
{
    const GString *bytes = hook->bytes;
    const char *end = memchr(bytes->str, '\n', MIN(bytes->len, HOOK_HEAD_BYTES_MAX));
    if (!end)
        return bytes->len < HOOK_HEAD_BYTES_MAX ? PARSE_MORE : PARSE_BROKEN;

    g_autofree char *head = g_strndup(bytes->str, end - bytes->str);
    g_auto(GStrv) words = g_strsplit(head, " ", -1);
    guint64 length;
    if (g_strv_length(words) != 4 || !g_str_is_ascii(head)
        || !g_ascii_string_to_unsigned(words[3], 10, 0, HOOK_PAYLOAD_BYTES_MAX, &length, NULL))
        return PARSE_BROKEN;
    if (bytes->len - (end + 1 - bytes->str) < length)
        return PARSE_MORE;

    hook->token_hash = token_hash(words[0]);
    hook->kind = g_strdup(words[1]);
    hook->id = g_strdup(words[2]);
    if (hook_charge(hook, json_count_values(end + 1, length) * PARSED_VALUE_BYTES))
        hook->payload = agent_json_parse(end + 1, length);
    return PARSE_DONE;
}

static gboolean on_readable(int fd, G_GNUC_UNUSED GIOCondition condition, void *data)
{
    Hook *hook = data;
    Parse parse = PARSE_MORE;
    while (parse == PARSE_MORE) {
        char piece[64 * 1024];
        ssize_t count = recv(fd, piece, sizeof piece, MSG_DONTWAIT);
        if (count < 0 && errno == EAGAIN) {
            transfer_wait(hook, G_IO_IN, on_readable);
            return G_SOURCE_CONTINUE;
        }
        g_string_append_len(hook->bytes, piece, MAX(count, 0));
        parse = count > 0 && hook_charge(hook, count) ? hook_parse(hook) : PARSE_BROKEN;
    }
    if (parse == PARSE_BROKEN) {
        hook_free(hook);
        return G_SOURCE_CONTINUE;
    }
    transfer_stop(hook);
    on_arrived(hook);
    return G_SOURCE_CONTINUE;
}

static void on_accepted(int fd, const struct ucred *peer, G_GNUC_UNUSED void *data)
{
    Hook *hook = g_new(Hook, 1);
    *hook = (Hook){ .uid = peer->uid, .fd = fd, .bytes = g_string_new(NULL) };
    if (++usage_get(hook)->open > OPEN_MAX)
        hook_free(hook);
    else
        on_readable(fd, G_IO_IN, hook);
}

bool hooks_listen(const char *path, HookArrived arrived, GError **error)
{
    int listener = unix_socket_listen(path, 0666, error);
    if (listener < 0)
        return false;
    on_arrived = arrived;
    usages = g_hash_table_new(NULL, NULL);
    unix_socket_serve(listener, on_accepted, NULL);
    return true;
}

bool hook_is_open(const Hook *hook)
{
    return poll(&(struct pollfd){ hook->fd, POLLRDHUP }, 1, 0) == 0;
}

static gboolean on_writable(int fd, G_GNUC_UNUSED GIOCondition condition, void *data)
{
    Hook *hook = data;
    ssize_t sent = send(fd, hook->bytes->str, hook->bytes->len, MSG_DONTWAIT);
    if (sent >= 0 || errno != EAGAIN)
        g_string_erase(hook->bytes, 0, sent);
    if (hook->bytes->len == 0)
        hook_free(hook);
    else
        transfer_wait(hook, G_IO_OUT, on_writable);
    return G_SOURCE_CONTINUE;
}

void hook_reply(Hook *hook, const json_t *reply)
{
    hook->bytes = g_string_new(NULL);
    if (reply)
        json_append_to(hook->bytes, reply);
    g_string_append_c(hook->bytes, '\n');
    on_writable(hook->fd, G_IO_OUT, hook);
}
