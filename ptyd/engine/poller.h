/*
 * One epoll set for all terminals. GLib polls every descriptor on every turn, which with a
 * thousand idle terminals would cost more than a keystroke does.
 */
#pragma once

#include <stdbool.h>

typedef struct {
    int fd;
    /* Must not free any watch. */
    void (*ready)(bool can_read, bool can_write, void *data);
    void *data;
    bool is_active, wants_write;
} PollerWatch;

/* Starts or changes the watch. It always reports what can be read. */
void poller_watch(PollerWatch *watch, bool wants_write);
void poller_unwatch(PollerWatch *watch);
