/* What every long-running part does at its start. */
#pragma once

#include <glib-unix.h>

/* Names the part in its log lines, ignores SIGPIPE and lifts the soft limit on descriptors. */
void process_init(const char *name);

/* The value of an environment variable. Exits with a message if it is not set. */
const char *process_setting(const char *variable);

/* Logs the error and exits with 1. */
G_NORETURN void process_die(const GError *error);

/* g_unix_fd_add() for a busy descriptor. `ready` must not run the main loop. */
guint process_poll_fd(int fd, GIOCondition condition, GUnixFDSourceFunc ready, void *data);

/* Runs the default main context until SIGTERM or SIGINT. */
void process_run(void);
