#include "ptyd/lib/channel.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

static int pending;
static int losses;

static json_t *echo(Call *call, G_GNUC_UNUSED GError **error)
{
    Message reply = call->message;
    reply.json = call->args;
    call_reply(call, &reply);
    return CALL_DEFERRED;
}

static const Command command_echo = { "echo", FIELDS(FIELD_INT("fds", 0, MESSAGE_FDS_MAX)), echo };
static const Command *const COMMANDS[] = { &command_echo, NULL };

static void on_lost(G_GNUC_UNUSED Channel *channel, G_GNUC_UNUSED void *context)
{
    losses++;
}

static void pair_open(Channel **client, Channel **server)
{
    int fds[2];
    g_assert_no_errno(socketpair(AF_UNIX, SOCK_STREAM, 0, fds));
    *client = channel_new(fds[0], NULL, on_lost, NULL);
    *server = channel_new(fds[1], COMMANDS, on_lost, NULL);
}

static void pending_wait(void)
{
    while (pending > 0)
        g_main_context_iteration(NULL, true);
}

static void on_echo(Message *reply, const GError *error, void *data)
{
    g_autoptr(GBytes) sent = data;
    g_assert_no_error((GError *)error);
    g_assert_true(g_bytes_equal(reply->payload, sent));
    g_assert_cmpint(reply->fd_count, ==, field_int(reply->json, "fds"));
    for (guint index = 0; index < reply->fd_count; index++)
        g_assert_cmpint(fcntl(reply->fds[index], F_GETFD), ==, FD_CLOEXEC);
    pending--;
}

static void test_frames_arrive_whole(void)
{
    Channel *client, *server;
    pair_open(&client, &server);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (pending = 0; pending < 100; pending++) {
        gsize size = g_rand_int_range(random, 0, 1 << g_rand_int_range(random, 1, 20));
        guint8 *bytes = g_malloc(size);
        for (gsize at = 0; at < size; at++)
            bytes[at] = g_rand_int(random);
        int fd_count = g_rand_int_range(random, 0, MESSAGE_FDS_MAX + 1);
        g_autoptr(json_t) args = json_pack("{s:i}", "fds", fd_count);
        Message message = { args, g_bytes_new_take(bytes, size), { 2, 2, 2, 2 }, fd_count };
        channel_send(client, "echo", &message, on_echo, message.payload);
    }
    pending_wait();
    channel_close(client);
    channel_close(server);
}

static void on_failure(Message *reply, const GError *error, void *code)
{
    g_assert_null(reply);
    g_assert_cmpint(error_code(error), ==, GPOINTER_TO_INT(code));
    pending--;
}

static void test_every_call_gets_an_answer(void)
{
    Channel *client, *server;
    pair_open(&client, &server);
    pending = 2;
    channel_call(client, "nothing", json_object(), on_failure, GINT_TO_POINTER(ERROR_INVALID));
    channel_call(client, "echo", json_object(), on_failure, GINT_TO_POINTER(ERROR_INVALID));
    pending_wait();

    channel_close(server);
    for (int round = 0; round < 2; round++) {
        pending = 1;
        channel_call(client, "echo", json_object(), on_failure, GINT_TO_POINTER(ERROR_UNAVAILABLE));
        pending_wait();
    }
    channel_close(client);
}

static void test_noise_cuts_the_peer_off(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 300; round++) {
        int fds[2];
        g_assert_no_errno(socketpair(AF_UNIX, SOCK_STREAM, 0, fds));
        Channel *server = channel_new(fds[0], COMMANDS, on_lost, NULL);
        guint32 noise[32];
        for (gsize at = 0; at < G_N_ELEMENTS(noise); at++)
            noise[at] = g_rand_int(random) >> g_rand_int_range(random, 0, 32);
        g_assert_no_errno(write(fds[1], noise, sizeof noise));
        close(fds[1]);
        for (losses = 0; losses == 0;)
            g_main_context_iteration(NULL, true);
        g_assert_cmpint(losses, ==, 1);
        channel_close(server);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/channel/frames-arrive-whole", test_frames_arrive_whole);
    g_test_add_func("/channel/every-call-gets-an-answer", test_every_call_gets_an_answer);
    g_test_add_func("/channel/noise-cuts-the-peer-off", test_noise_cuts_the_peer_off);
    return g_test_run();
}
