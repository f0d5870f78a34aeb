#include "ptyd/keeper/commands.h"

#include "ptyd/keeper/processes.h"
#include "ptyd/lib/terminal_limits.h"
#include "ptyd/lib/unix_socket.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

/* The kernel's limit on one argument or variable. */
#define STRING_CHARS_MAX (128 * 1024)
#define STRINGS_MAX 4096

typedef struct {
    Channel *channel;
} Client;

static bool is_ending;

static bool spawn_check(const Call *call, GError **error)
{
    bool has_cols = field_int(call->args, "cols") > 0;
    bool has_rows = field_int(call->args, "rows") > 0;
    if (is_ending)
        return fail(error, ERROR_UNAVAILABLE, "cterm is shutting down");
    if (json_array_size(json_object_get(call->args, "argv")) == 0)
        return fail_field(error, "argv", "argv must name a program");
    if (has_cols != has_rows)
        return fail_field(error, has_cols ? "rows" : "cols", "A terminal needs cols and rows");
    if (!has_cols && call->message.fd_count == 0)
        return fail(error, ERROR_INVALID, "A program needs a terminal's size or a descriptor");
    return true;
}

static Process *spawn_from_call(const Call *call, GError **error)
{
    const json_t *args = call->args;
    g_auto(GStrv) argv = json_to_strv(json_object_get(args, "argv"));
    g_auto(GStrv) env = json_to_strv(json_object_get(args, "env"));
    Spawn spawn = {
        .argv = argv,
        .env = env,
        .cwd = field_str(args, "cwd"),
        .stdio = call->message.fd_count > 0 ? call->message.fds[0] : -1,
        .errors = call->message.fd_count > 1 ? call->message.fds[1] : -1,
    };
    if (!spawn_check(call, error)
        || !account_for_session(field_str(args, "account"), &spawn.account, error))
        return NULL;
    return process_spawn(field_str(args, "id"), &spawn, (int)field_int(args, "cols"),
                         (int)field_int(args, "rows"), error);
}

static json_t *spawn(Call *call, GError **error)
{
    Process *process = process_find(field_str(call->args, "id"));
    if (!process)
        process = spawn_from_call(call, error);
    if (!process)
        return NULL;
    process_await_start(process, call);
    return CALL_DEFERRED;
}

static json_t *end(Call *call, GError **error)
{
    const char *id = field_str(call->args, "id");
    const Process *process = process_find(id);
    if (!process)
        return fail(error, ERROR_NOT_FOUND, "There is no process %s", id);
    process_end(process);
    return json_object();
}

static json_t *forget(Call *call, GError **error)
{
    Process *process = process_find(field_str(call->args, "id"));
    if (process && !process->is_end_announced)
        return fail(error, ERROR_CONFLICT, "The process %s is still running", process->id);
    if (process)
        process_forget(process);
    return json_object();
}

static json_t *watch(Call *call, G_GNUC_UNUSED GError **error)
{
    const Client *client = call->context;
    processes_watch(client->channel);

    json_t *described = json_array();
    g_autoptr(GList) processes = processes_list();
    for (GList *link = processes; link; link = link->next) {
        const Process *process = link->data;
        if (process->is_announced)
            json_array_append_new(described, process_describe(process));
    }
    return json_pack("{s:o}", "processes", described);
}

static const Command command_spawn = {
    .name = "spawn",
    .args = FIELDS(FIELD_UUID("id"), FIELD_TEXT("account", 1, 63),
                   FIELD_TEXT("argv", 0, STRING_CHARS_MAX, .list_of = STRINGS_MAX),
                   FIELD_TEXT("env", 1, STRING_CHARS_MAX, .list_of = STRINGS_MAX),
                   FIELD_TEXT("cwd", 1, PATH_MAX),
                   FIELD_INT("cols", COLS_MIN, COLS_MAX, .optional = true),
                   FIELD_INT("rows", ROWS_MIN, ROWS_MAX, .optional = true)),
    .run = spawn,
};
static const Command command_end = { "end", FIELDS(FIELD_UUID("id")), end };
static const Command command_forget = { "forget", FIELDS(FIELD_UUID("id")), forget };
static const Command command_watch = { "watch", NULL, watch };

static const Command *const COMMANDS[] = {
    &command_spawn, &command_end, &command_forget, &command_watch, NULL,
};

static void on_lost(Channel *channel, void *client)
{
    processes_unwatch(channel);
    channel_close(channel);
    g_free(client);
}

static void on_accepted(int fd, const struct ucred *peer, G_GNUC_UNUSED void *data)
{
    if (!account_may_call(peer->uid)) {
        g_warning("Refused a caller with uid %u", peer->uid);
        close(fd);
        return;
    }
    Client *client = g_new(Client, 1);
    client->channel = channel_new(fd, COMMANDS, on_lost, client);
}

void commands_serve(int listener)
{
    unix_socket_serve(listener, on_accepted, NULL);
}

void commands_refuse_spawns(void)
{
    is_ending = true;
}
