#pragma once

#include <glib.h>
#include <sys/socket.h>
#include <sys/types.h>

/* Replaces a stale socket file. Returns a blocking descriptor, or -1. */
int unix_socket_listen(const char *path, mode_t mode, GError **error);

/* Returns a blocking descriptor, or -1. Fails at once if the listener's backlog is full. */
int unix_socket_connect(const char *path, GError **error);

/* Takes `fd`. `peer` is what the kernel says of the process that connected. */
typedef void (*UnixSocketAccepted)(int fd, const struct ucred *peer, void *data);

/* Accepts on the default main context from now on. */
void unix_socket_serve(int listener, UnixSocketAccepted accepted, void *data);
