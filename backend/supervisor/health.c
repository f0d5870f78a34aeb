#include "backend/supervisor/health.h"

#include "backend/supervisor/instance.h"
#include "ptyd/lib/json.h"

#include <errno.h>
#include <netdb.h>
#include <string.h>
#include <unistd.h>

#define ANSWER_SECONDS 5
#define ANSWER_BYTES_MAX 8192
#define HTTP_PORT 80

static int tcp_connect(const char *host, int port, GError **error)
{
    g_autofree char *service = g_strdup_printf("%d", port);
    struct addrinfo *address = NULL;
    int problem =
        getaddrinfo(host, service, &(struct addrinfo){ .ai_socktype = SOCK_STREAM }, &address);
    if (problem) {
        fail(error, ERROR_UNAVAILABLE, "Could not find %s: %s", host, gai_strerror(problem));
        return -1;
    }
    int fd = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct timeval patience = { ANSWER_SECONDS };
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    if (connect(fd, address->ai_addr, address->ai_addrlen) < 0) {
        fail_errno(error, errno, "nginx does not answer at %s", instance.local_url);
        close(fd);
        fd = -1;
    }
    freeaddrinfo(address);
    return fd;
}

static char *health_fetch(GError **error)
{
    g_autoptr(GUri) local = g_uri_parse(instance.local_url, G_URI_FLAGS_NONE, error);
    if (!local)
        return NULL;
    int port = g_uri_get_port(local);
    int fd = tcp_connect(g_uri_get_host(local), port > 0 ? port : HTTP_PORT, error);
    if (fd < 0)
        return NULL;

    g_auto(GStrv) url_pieces = g_strsplit(instance.url, "/", -1);
    g_autofree char *request =
        g_strdup_printf("GET /api/v1/health HTTP/1.0\r\nHost: %s\r\n\r\n", url_pieces[2]);
    char *answer = g_malloc0(ANSWER_BYTES_MAX + 1);
    if (send(fd, request, strlen(request), MSG_NOSIGNAL) > 0)
        recv(fd, answer, ANSWER_BYTES_MAX, MSG_WAITALL);
    close(fd);
    return answer;
}

bool health_check(GError **error)
{
    g_autofree char *answer = health_fetch(error);
    if (!answer)
        return false;
    if (g_str_has_prefix(answer, "HTTP/1.1 200 "))
        return true;
    const char *body = strstr(answer, "\r\n\r\n");
    g_autoptr(json_t) problem = body ? json_loads(body, 0, NULL) : NULL;
    return fail(error, ERROR_UNAVAILABLE, "%s",
                field_str_or(problem, "detail", "No worker answers the health check"));
}
