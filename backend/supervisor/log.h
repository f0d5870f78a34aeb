/* The parts' log files. */
#pragma once

#include <glib.h>
#include <sys/types.h>

off_t log_size(const char *name);

/* The last few lines written after `offset`, each indented on a line of its own. */
char *log_tail(const char *name, off_t offset);

/* Moves a large log's text to NAME.log.1. Its writers carry on undisturbed. */
void log_rotate(const char *name);

/* Kills every process whose standard error is this log: what a killed part left behind. */
void log_kill_writers(const char *name);
