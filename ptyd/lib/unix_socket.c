#include "ptyd/lib/unix_socket.h"

#include "ptyd/lib/error.h"

#include <errno.h>
#include <glib-unix.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

/* Several, so that the hooks which queued up during one commit all share the next. */
#define ACCEPTS_PER_TURN 64
#define ACCEPT_PAUSE_MS 100

typedef struct {
    int listener;
    UnixSocketAccepted accepted;
    void *data;
} Server;

static int socket_open(const char *path, struct sockaddr_un *address, int flags, GError **error)
{
    *address = (struct sockaddr_un){ .sun_family = AF_UNIX };
    if (g_strlcpy(address->sun_path, path, sizeof address->sun_path) >= sizeof address->sun_path) {
        fail(error, ERROR_INVALID, "The socket path %s is too long", path);
        return -1;
    }
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);
    if (fd < 0)
        fail_errno(error, errno, "Could not make a socket");
    return fd;
}

int unix_socket_listen(const char *path, mode_t mode, GError **error)
{
    struct sockaddr_un address;
    int fd = socket_open(path, &address, 0, error);
    if (fd < 0)
        return -1;
    unlink(path);
    if (bind(fd, &address, sizeof address) < 0 || chmod(path, mode) < 0
        || listen(fd, SOMAXCONN) < 0) {
        fail_errno(error, errno, "Could not listen on %s", path);
        close(fd);
        return -1;
    }
    return fd;
}

int unix_socket_connect(const char *path, GError **error)
{
    struct sockaddr_un address;
    int fd = socket_open(path, &address, SOCK_NONBLOCK, error);
    if (fd < 0)
        return -1;
    if (connect(fd, &address, sizeof address) < 0) {
        fail(error, ERROR_UNAVAILABLE, "Could not connect to %s: %s", path, g_strerror(errno));
        close(fd);
        return -1;
    }
    g_unix_set_fd_nonblocking(fd, false, NULL);
    return fd;
}

static gboolean server_watch(void *server);

static void connection_pass(const Server *server, int fd)
{
    struct ucred peer;
    socklen_t size = sizeof peer;
    if (getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0)
        server->accepted(fd, &peer, server->data);
    else
        close(fd);
}

static gboolean on_connection(int listener, G_GNUC_UNUSED GIOCondition condition, void *server)
{
    for (int count = 0; count < ACCEPTS_PER_TURN; count++) {
        int fd = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
        if (fd < 0 && (errno == EMFILE || errno == ENFILE)) {
            /* The listener stays readable, so retrying at once would spin. */
            g_timeout_add(ACCEPT_PAUSE_MS, server_watch, server);
            return G_SOURCE_REMOVE;
        }
        if (fd < 0)
            break;
        connection_pass(server, fd);
    }
    return G_SOURCE_CONTINUE;
}

static gboolean server_watch(void *server)
{
    g_unix_fd_add(((Server *)server)->listener, G_IO_IN, on_connection, server);
    return G_SOURCE_REMOVE;
}

void unix_socket_serve(int listener, UnixSocketAccepted accepted, void *data)
{
    Server server = { listener, accepted, data };
    g_unix_set_fd_nonblocking(listener, true, NULL);
    server_watch(g_memdup2(&server, sizeof server));
}
