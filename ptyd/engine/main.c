/*
 * The engine reads the keeper's terminals, keeps their screens and serves their viewers. It may be
 * killed at any time: what must last is in memory that the keeper holds (memory.h).
 */
#include "ptyd/engine/commands/commands.h"
#include "ptyd/engine/frames.h"
#include "ptyd/lib/bus_calls.h"
#include "ptyd/lib/process.h"
#include "ptyd/lib/unix_socket.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static const Command *const BUS_COMMANDS[] = {
    &command_keys,   &command_ack,    &command_write,  &command_screen,
    &command_resize, &command_attach, &command_detach, NULL,
};

static const Command *const SOCKET_COMMANDS[] = {
    &command_keys,   &command_ack,     &command_write,
    &command_screen, &command_resize,  &command_attach,
    &command_detach, &command_observe, NULL,
};

static Bus *bus;

static void on_client_lost(Channel *channel, void *client)
{
    g_autoptr(GList) ptys = ptys_list();
    for (GList *link = ptys; link; link = link->next)
        observers_remove(&((Pty *)link->data)->observers, channel);
    channel_close(channel);
    g_free(client);
}

static void on_accepted(int fd, const struct ucred *peer, G_GNUC_UNUSED void *data)
{
    if (peer->uid != geteuid() && peer->uid != 0) {
        g_warning("Refused a caller with uid %u", peer->uid);
        close(fd);
        return;
    }
    Client *client = g_new(Client, 1);
    client->channel = channel_new(fd, SOCKET_COMMANDS, on_client_lost, client);
}

static void on_bus_ready(G_GNUC_UNUSED void *data)
{
    g_autoptr(GList) ptys = ptys_list();
    for (GList *link = ptys; link; link = link->next)
        frames_note_link(link->data);
    bus_ring(bus, TOPIC_RESYNC);
}

static void on_revoke(G_GNUC_UNUSED const char *topic, const char *user_id,
                      G_GNUC_UNUSED gsize length, G_GNUC_UNUSED void *data)
{
    viewers_revoke(user_id);
}

/* The keeper has handed over every terminal, so no caller is told that one does not exist. */
static json_t *serve(G_GNUC_UNUSED Call *call, GError **error)
{
    g_autofree char *path = g_build_filename(process_setting("CTERM_RUN"), "engine.sock", NULL);
    int listener = unix_socket_listen(path, 0600, error);
    if (listener < 0)
        process_die(*error);
    unix_socket_serve(listener, on_accepted, NULL);

    bus = bus_new(on_bus_ready, NULL);
    bus_calls_serve(bus, process_setting("CTERM_HOST_ID"), PART_ENGINE, BUS_COMMANDS, NULL);
    bus_subscribe(bus, TOPIC_REVOKE, on_revoke, NULL, NULL);
    frames_init(bus);
    return json_object();
}

static const Command command_serve = { "serve", NULL, serve };

static const Command *const KEEPER_COMMANDS[] = {
    &command_adopt, &command_drain, &command_forget, &command_serve, NULL,
};

static void on_keeper_lost(G_GNUC_UNUSED Channel *channel, G_GNUC_UNUSED void *context)
{
    g_warning("Lost the link to the keeper, which is what starts the engine");
    exit(EXIT_FAILURE);
}

int main(void)
{
    process_init("engine");
    /* A hang-up to the keeper's process group is the keeper's to act on. */
    signal(SIGHUP, SIG_IGN);
    channel_new(ENGINE_KEEPER_FD, KEEPER_COMMANDS, on_keeper_lost, NULL);
    process_run();
    return EXIT_SUCCESS;
}
