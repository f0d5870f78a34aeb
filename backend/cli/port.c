#include "backend/cli/port.h"

#include <errno.h>
#include <netdb.h>
#include <string.h>
#include <unistd.h>

/* Returns errno, or 0. */
static int address_try(const struct addrinfo *address)
{
    int fd = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return errno;
    int on = 1;
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (address->ai_family == AF_INET6)
        setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &on, sizeof on);
    int problem = bind(fd, address->ai_addr, address->ai_addrlen) < 0 ? errno : 0;
    close(fd);
    return problem;
}

bool port_check_free(const char *listen, bool is_port_ours, GError **error)
{
    const char *colon = strrchr(listen, ':');
    int brackets = listen[0] == '[';
    g_autofree char *host = g_strndup(listen + brackets, colon - listen - 2 * brackets);
    struct addrinfo *address = NULL;
    int unknown =
        getaddrinfo(host, colon + 1, &(struct addrinfo){ .ai_socktype = SOCK_STREAM }, &address);
    if (unknown)
        return fail(error, ERROR_INVALID, "Could not listen on %s: %s", listen,
                    gai_strerror(unknown));
    int problem = address_try(address);
    freeaddrinfo(address);

    if (problem == EADDRINUSE)
        return is_port_ours
               || fail(error, ERROR_CONFLICT,
                       "The port of %s is already in use. Choose another with --listen HOST:PORT",
                       listen);
    return !problem || fail_errno(error, problem, "Could not listen on %s", listen);
}

bool listen_is_loopback(const char *listen)
{
    return g_str_has_prefix(listen, "127.") || g_str_has_prefix(listen, "[::1]:")
           || g_str_has_prefix(listen, "localhost:");
}
