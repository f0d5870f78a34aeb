#include "tests/bench/clients/http.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>

#define LINE_BYTES_MAX 1024
#define WAIT_SECONDS 30
#define LENGTH_HEADER "content-length:"

Http http_connect(const char *port, const char *headers)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_port = htons(strtol(port, NULL, 10)),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    require(connect(fd, &address, sizeof address) == 0, "a connection");
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){ 1 }, sizeof(int));
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){ WAIT_SECONDS },
               sizeof(struct timeval));
    return (Http){ fd, fdopen(fd, "r"), port, headers };
}

void http_send(const Http *http, const char *request, const char *body)
{
    g_autofree char *text =
        g_strdup_printf("%s HTTP/1.1\r\nHost: 127.0.0.1:%s\r\n%s"
                        "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n%s",
                        request, http->port, http->headers, strlen(body), body);
    text_write(http->fd, text, strlen(text));
}

static const char *line_read(const Http *http)
{
    static char line[LINE_BYTES_MAX];
    require(fgets(line, sizeof line, http->in), "a line from the server");
    return line;
}

void http_read(const Http *http, void *into, gsize length)
{
    require(fread(into, 1, length, http->in) == length, "more from the server");
}

char *http_receive(const Http *http)
{
    gint64 status = strtol(line_read(http) + strlen("HTTP/1.1"), NULL, 10);
    gsize length = 0;
    for (const char *line; *(line = line_read(http)) != '\r';) {
        if (g_ascii_strncasecmp(line, LENGTH_HEADER, strlen(LENGTH_HEADER)) == 0)
            length = strtoul(line + strlen(LENGTH_HEADER), NULL, 10);
    }
    char *body = g_malloc0(length + 1);
    http_read(http, body, length);
    if (status >= 300)
        fprintf(stderr, "%ld %s\n", status, body);
    require(status < 300, "a reply that is no error");
    return body;
}

void http_read_chunk(const Http *http, GString *into)
{
    gsize length = strtoul(line_read(http), NULL, 16);
    require(length > 0, "the stream to go on");
    g_string_set_size(into, into->len + length);
    http_read(http, into->str + into->len - length, length);
    line_read(http);
}
