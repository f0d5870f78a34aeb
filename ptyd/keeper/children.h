/*
 * The direct children of a subreaper. Only these are signalled: their pids cannot be reused until
 * they are waited for, and when one dies its own children take its place.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

/* An array of pid_t, without tmux servers that have left `session`. NULL if /proc does not tell. */
GArray *children_list(pid_t session);

/* Signals the child with its process group. False if the child is out of reach, as after sudo. */
bool child_signal(pid_t pid, int number);
