/*
 * Holds event streams, and prints their count once all are open. Each line of input, "MARK BODY",
 * is then published, and the milliseconds until every stream has shown MARK are printed.
 */
#include "tests/bench/clients/http.h"

#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

#define WAIT_MS 30000
#define EPOLL_BATCH 512

static void streams_open(int poller, const char *port, const char *headers, const char *request,
                         long count)
{
    for (long index = 0; index < count; index++) {
        Http stream = http_connect(port, headers);
        http_send(&stream, request, "");
        g_free(http_receive(&stream));
        struct epoll_event watch = { EPOLLIN, .data.fd = stream.fd };
        epoll_ctl(poller, EPOLL_CTL_ADD, stream.fd, &watch);
    }
}

/* An event this small is not split between reads. */
static void mark_await(int poller, const char *mark, long missing)
{
    while (missing > 0) {
        struct epoll_event ready[EPOLL_BATCH];
        int count = epoll_wait(poller, ready, EPOLL_BATCH, WAIT_MS);
        require(count > 0, "the event on every stream");
        for (int index = 0; index < count; index++) {
            char bytes[16 * 1024];
            ssize_t length = read(ready[index].data.fd, bytes, sizeof bytes);
            require(length > 0, "every stream to stay open");
            missing -= memmem(bytes, length, mark, strlen(mark)) != NULL;
        }
    }
}

int main(int argc, char **argv)
{
    require(argc == 6, "PORT HEADERS COUNT SUBSCRIBE-REQUEST PUBLISH-REQUEST");
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){ files.rlim_max, files.rlim_max });

    long count = strtol(argv[3], NULL, 10);
    int poller = epoll_create1(0);
    streams_open(poller, argv[1], argv[2], argv[4], count);
    Http publisher = http_connect(argv[1], argv[2]);
    figure_print((double)count);

    for (char line[8192]; fgets(line, sizeof line, stdin);) {
        g_auto(GStrv) words = g_strsplit(g_strchomp(line), " ", 2);
        gint64 start = g_get_monotonic_time();
        http_send(&publisher, argv[5], words[1]);
        mark_await(poller, words[0], count);
        figure_print(ms_since(start));
        g_free(http_receive(&publisher));
    }
    return 0;
}
