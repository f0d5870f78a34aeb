#include "ptyd/engine/poller.h"

#include "ptyd/lib/process.h"

#include <errno.h>
#include <sys/epoll.h>

/* Calls get a turn after this many terminals. epoll goes round the ready ones in order. */
#define EVENTS_PER_TURN 4

static int epoll_fd = -1;

static gboolean on_ready(int fd, G_GNUC_UNUSED GIOCondition condition, G_GNUC_UNUSED void *data)
{
    struct epoll_event events[EVENTS_PER_TURN];
    int count = epoll_wait(fd, events, EVENTS_PER_TURN, 0);
    for (int index = 0; index < count; index++) {
        PollerWatch *watch = events[index].data.ptr;
        guint32 flags = events[index].events;
        watch->ready(flags & ~EPOLLOUT, flags & EPOLLOUT, watch->data);
    }
    return G_SOURCE_CONTINUE;
}

void poller_watch(PollerWatch *watch, bool wants_write)
{
    if (watch->is_active && watch->wants_write == wants_write)
        return;
    if (epoll_fd < 0) {
        epoll_fd = epoll_create1(EPOLL_CLOEXEC);
        process_poll_fd(epoll_fd, G_IO_IN, on_ready, NULL);
    }
    struct epoll_event event = { EPOLLIN | (wants_write ? EPOLLOUT : 0), { .ptr = watch } };
    if (epoll_ctl(epoll_fd, watch->is_active ? EPOLL_CTL_MOD : EPOLL_CTL_ADD, watch->fd, &event)) {
        g_warning("Could not watch a terminal: %s", g_strerror(errno));
        return;
    }
    watch->is_active = true;
    watch->wants_write = wants_write;
}

void poller_unwatch(PollerWatch *watch)
{
    /* Closing would not do: the keeper holds the same open file. */
    if (watch->is_active)
        epoll_ctl(epoll_fd, EPOLL_CTL_DEL, watch->fd, NULL);
    watch->is_active = false;
}
