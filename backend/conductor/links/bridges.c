#include "backend/conductor/links/bridges.h"

#include "backend/conductor/host.h"
#include "backend/conductor/links/ptyd.h"
#include "ptyd/lib/unix_socket.h"
#include "ptyd/lib/uuid.h"

#include <errno.h>
#include <unistd.h>

typedef struct {
    char *name; /* NULL asks for the account */
    Message message;
    ChannelReply on_reply;
    void *data;
} Waiting;

typedef struct {
    char *user_id;
    json_t *account;
    Channel *supervisor; /* while it is asked */
    Channel *channel;
    bool is_up;
    GQueue waiting; /* not empty while the bridge is starting */
} Bridge;

static GHashTable *bridges;
static FileChanged on_file_changed;

static json_t *on_changed(Call *call, G_GNUC_UNUSED GError **error)
{
    const Bridge *bridge = call->context;
    on_file_changed(bridge->user_id, field_str(call->args, "path"));
    return json_object();
}

static const Command *const NOTICES[] = {
    &(Command){ "changed", FIELDS(FIELD_TEXT("path", 1, G_MAXINT)), on_changed },
    NULL,
};

static void start_finish(Bridge *bridge, const GError *error)
{
    if (error) {
        host_warn("start a bridge", error);
        g_clear_pointer(&bridge->channel, channel_close);
    }
    bridge->is_up = !error;
    GQueue waiting = bridge->waiting;
    g_queue_init(&bridge->waiting);
    for (Waiting *call; (call = g_queue_pop_head(&waiting)); g_free(call)) {
        if (call->name && !error)
            channel_send(bridge->channel, call->name, &call->message, call->on_reply, call->data);
        else if (call->on_reply)
            call->on_reply(error ? NULL : &(Message){ bridge->account }, error, call->data);
        message_clear(&call->message);
        g_free(call->name);
    }
}

static void on_lost(G_GNUC_UNUSED Channel *channel, void *data)
{
    Bridge *bridge = data;
    if (!bridge->is_up)
        return;
    bridge->is_up = false;
    g_clear_pointer(&bridge->channel, channel_close);
    on_file_changed(bridge->user_id, NULL);
}

static void on_greeted(G_GNUC_UNUSED Message *reply, const GError *error, void *bridge)
{
    start_finish(bridge, error);
}

/* Up only once it has answered, so that one which dies at its start fails the waiting calls. */
static void on_spawned(G_GNUC_UNUSED Message *reply, const GError *error, void *data)
{
    Bridge *bridge = data;
    if (error)
        start_finish(bridge, error);
    else
        channel_call(bridge->channel, "folder_check", json_pack("{s:s}", "path", "/"), on_greeted,
                     bridge);
}

static json_t *bridge_env(const json_t *account)
{
    json_t *env = json_pack("[s+]", "HOME=", field_str(account, "home"));
#ifdef __SANITIZE_ADDRESS__
    for (const char *const *name = CHOICES("ASAN_OPTIONS", "UBSAN_OPTIONS", "G_SLICE"); *name;
         name++)
        json_array_append_new(env, json_sprintf("%s=%s", *name, g_getenv(*name) ?: ""));
#endif
    return env;
}

static void bridge_spawn(Bridge *bridge)
{
    int fds[2];
    g_autoptr(GError) error = NULL;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, fds) < 0) {
        fail_errno(&error, errno, "Could not make a socket");
        start_finish(bridge, error);
        return;
    }
    g_autofree char *id = uuid_new();
    g_autoptr(json_t) args =
        json_pack("{s:s, s:s, s:[s+], s:o, s:s}", "id", id, "account",
                  field_str(bridge->account, "account"), "argv", host.prefix,
                  "/libexec/cterm-bridge", "env", bridge_env(bridge->account), "cwd", "/");
    bridge->channel = channel_new(fds[0], NOTICES, on_lost, bridge);
    ptyd_spawn(&(Message){ args, .fds = { fds[1] }, .fd_count = 1 }, on_spawned, bridge);
    close(fds[1]);
}

static void on_account(Message *reply, const GError *failure, void *data)
{
    Bridge *bridge = data;
    g_clear_pointer(&bridge->supervisor, channel_close);
    g_autoptr(GError) error = NULL;
    if (reply) {
        json_decref(bridge->account);
        bridge->account = json_incref(reply->json);
        json_t *args = json_copy(reply->json);
        field_set_str(args, "user_id", bridge->user_id);
        json_decref(host_sql("account_note", args, &error));
    }
    /* Sessions go on without a supervisor, on the account that was noted before. */
    if (failure && !(bridge->account && error_code(failure) == ERROR_UNAVAILABLE))
        error = g_error_copy(failure);
    if (error)
        start_finish(bridge, error);
    else
        bridge_spawn(bridge);
}

static void on_supervisor_lost(G_GNUC_UNUSED Channel *channel, G_GNUC_UNUSED void *data)
{
    /* The call that waits is failed, which is all there is to do. */
}

static gboolean bridge_start(void *data)
{
    Bridge *bridge = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) user =
        host_sql("user_to_run", json_pack("{s:s}", "user_id", bridge->user_id), &error);
    if (!user) {
        start_finish(bridge, error);
        return G_SOURCE_REMOVE;
    }
    if (!bridge->account && json_is_object(json_object_get(user, "noted")))
        bridge->account = json_incref(json_object_get(user, "noted"));
    json_object_del(user, "noted");

    g_autofree char *path = host_socket_path("supervisor.sock");
    bridge->supervisor =
        channel_new(unix_socket_connect(path, NULL), NULL, on_supervisor_lost, NULL);
    channel_call(bridge->supervisor, "account", g_steal_pointer(&user), on_account, bridge);
    return G_SOURCE_REMOVE;
}

static gboolean waiting_serve(void *data)
{
    Bridge *bridge = data;
    if (!bridge->is_up)
        return bridge_start(bridge);
    start_finish(bridge, NULL);
    return G_SOURCE_REMOVE;
}

void bridge_call(const char *user_id, const char *name, json_t *args, GBytes *payload,
                 ChannelReply on_reply, void *data)
{
    Bridge *bridge = g_hash_table_lookup(bridges, user_id);
    if (!bridge) {
        bridge = g_new0(Bridge, 1);
        bridge->user_id = g_strdup(user_id);
        g_hash_table_insert(bridges, bridge->user_id, bridge);
    }
    Message message = { args, payload ? g_bytes_ref(payload) : NULL };
    if (bridge->is_up && name) {
        channel_send(bridge->channel, name, &message, on_reply, data);
        message_clear(&message);
        return;
    }
    Waiting call = { g_strdup(name), message, on_reply, data };
    g_queue_push_tail(&bridge->waiting, g_memdup2(&call, sizeof call));
    if (bridge->waiting.length == 1)
        g_idle_add_full(G_PRIORITY_DEFAULT, waiting_serve, bridge, NULL);
}

void bridge_account_get(const char *user_id, ChannelReply on_reply, void *data)
{
    bridge_call(user_id, NULL, NULL, NULL, on_reply, data);
}

const json_t *bridge_account(const char *user_id)
{
    const Bridge *bridge = g_hash_table_lookup(bridges, user_id);
    return bridge ? bridge->account : NULL;
}

void bridges_init(FileChanged file_changed)
{
    bridges = g_hash_table_new(g_str_hash, g_str_equal);
    on_file_changed = file_changed;
}
