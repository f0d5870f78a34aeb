/* What every long-running part does at its start. */
#pragma once

#include <glib.h>

/* Names the part in its log lines, ignores SIGPIPE and lifts the soft limit on descriptors. */
void process_init(const char *name);

/* The value of an environment variable. Exits with a message if it is not set. */
const char *process_setting(const char *variable);

/* Logs the error and exits with 1. */
G_NORETURN void process_die(const GError *error);

/* Runs the default main context until SIGTERM or SIGINT. */
void process_run(void);
