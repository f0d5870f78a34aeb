#include "backend/conductor/links/ptyd.h"

#include "backend/conductor/host.h"
#include "ptyd/lib/unix_socket.h"

#define RECONNECT_MS 50

typedef struct {
    const char *socket_name;
    const Command *const *notices;
    Channel *channel; /* stays after a loss, and then fails its calls */
    bool is_up;
} Link;

typedef struct {
    char *pty_id;
    ChannelReply on_reply;
    void *data;
} Spawn;

static PtydHandlers handlers;
static json_t *processes;
static guint generation;

static json_t *on_exited(Call *call, G_GNUC_UNUSED GError **error)
{
    const char *id = field_str(call->args, "id");
    json_object_set(processes, id, call->args);
    handlers.process_changed();
    return json_object();
}

static json_t *on_changed(Call *call, G_GNUC_UNUSED GError **error)
{
    handlers.screen_changed(field_str(call->args, "pty"));
    return json_object();
}

/* Titles and signals come with a change of the screen, which is what the adapters read. */
#define FIELD_NOTE(key) FIELD_KEYS(key, 0, G_MAXINT, .optional = true)
#define TERMINAL_NOTICE_FIELDS                                         \
    FIELDS(FIELD_UUID("pty"), FIELD_NOTE("title"), FIELD_NOTE("text"), \
           FIELD_INT("number", 0, G_MAXINT, .optional = true))

static const Command *const KEEPER_NOTICES[] = {
    &(Command){ "exited",
                FIELDS(FIELD_UUID("id"), FIELD_INT("exit_code", 0, 255, .optional = true),
                       FIELD_INT("signal", 0, 255, .optional = true)),
                on_exited },
    NULL,
};
static const Command *const ENGINE_NOTICES[] = {
    &(Command){ "changed", TERMINAL_NOTICE_FIELDS, on_changed },
    &(Command){ "title", TERMINAL_NOTICE_FIELDS, on_changed },
    &(Command){ "signal", TERMINAL_NOTICE_FIELDS, on_changed },
    NULL,
};

static Link keeper = { "keeper.sock", KEEPER_NOTICES };
static Link engine = { "engine.sock", ENGINE_NOTICES };

static void link_rise(Link *link)
{
    link->is_up = true;
    generation++;
    handlers.process_changed();
}

static void on_watched(Message *reply, const GError *error, G_GNUC_UNUSED void *data)
{
    if (error)
        return;
    json_object_clear(processes);
    size_t index;
    json_t *process;
    json_array_foreach(json_object_get(reply->json, "processes"), index, process)
        json_object_set(processes, field_str(process, "id"), process);
    link_rise(&keeper);
}

static gboolean link_open(void *data);

static void on_lost(G_GNUC_UNUSED Channel *channel, void *data)
{
    Link *link = data;
    link->is_up = false;
    g_timeout_add(RECONNECT_MS, link_open, link);
}

static gboolean link_open(void *data)
{
    Link *link = data;
    g_autofree char *path = host_socket_path(link->socket_name);
    int fd = unix_socket_connect(path, NULL);
    if (fd < 0)
        return G_SOURCE_CONTINUE;
    channel_close(link->channel);
    link->channel = channel_new(fd, link->notices, on_lost, link);
    if (link == &keeper)
        channel_call(link->channel, "watch", json_object(), on_watched, NULL);
    else
        link_rise(link);
    return G_SOURCE_REMOVE;
}

void ptyd_connect(const PtydHandlers *given)
{
    handlers = *given;
    processes = json_object();
    keeper.channel = channel_new(-1, NULL, NULL, NULL);
    engine.channel = channel_new(-1, NULL, NULL, NULL);
    if (link_open(&keeper) == G_SOURCE_CONTINUE)
        on_lost(NULL, &keeper);
    if (link_open(&engine) == G_SOURCE_CONTINUE)
        on_lost(NULL, &engine);
}

bool ptyd_is_connected(void)
{
    return keeper.is_up && engine.is_up;
}

guint ptyd_generation(void)
{
    return generation;
}

const json_t *ptyd_process(const char *pty_id)
{
    return json_object_get(processes, pty_id);
}

GStrv ptyd_process_ids(void)
{
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    const char *id;
    json_t *process;
    json_object_foreach(processes, id, process)
        g_strv_builder_add(ids, id);
    return g_strv_builder_end(ids);
}

static void on_spawned(Message *reply, const GError *error, void *data)
{
    g_autofree Spawn *spawn = data;
    g_autofree char *pty_id = spawn->pty_id;
    /* A program can end before its spawn is answered. */
    if (reply && pty_id && !ptyd_process(pty_id))
        json_object_set_new(
            processes, pty_id,
            json_pack("{s:O?, s:b}", "pid", json_object_get(reply->json, "pid"), "running", true));
    spawn->on_reply(reply, error, spawn->data);
}

void ptyd_spawn(const Message *request, ChannelReply on_reply, void *data)
{
    bool is_terminal = json_object_get(request->json, "cols") != NULL;
    Spawn spawn = { is_terminal ? g_strdup(field_str(request->json, "id")) : NULL, on_reply, data };
    channel_send(keeper.channel, "spawn", request, on_spawned, g_memdup2(&spawn, sizeof spawn));
}

void ptyd_end(const char *pty_id)
{
    channel_call(keeper.channel, "end", json_pack("{s:s}", "id", pty_id), NULL, NULL);
}

void ptyd_forget(const char *pty_id)
{
    if (ptyd_process(pty_id))
        channel_call(keeper.channel, "forget", json_pack("{s:s}", "id", pty_id), NULL, NULL);
    json_object_del(processes, pty_id);
}

void engine_call(const char *name, json_t *args, ChannelReply on_reply, void *data)
{
    channel_call(engine.channel, name, args, on_reply, data);
}
