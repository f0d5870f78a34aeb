/*
 * Each program has a reaper between it and the keeper: a subreaper, so that whatever the program
 * leaves behind becomes the reaper's child, however it forked. In team mode it stays root, out of
 * the account's reach. SIGTERM asks it to end the tree, and the keeper's death sends that too.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

/* Turns a fresh child of `keeper` into a reaper. It must then fork the program. */
void reaper_begin(pid_t keeper);

/* Waits for the program or for SIGTERM, ends the tree, and then exits as the program did. */
G_NORETURN void reaper_run(pid_t program);

/* What a reaper's status from waitpid() says. One that was killed has left its tree running. */
int reaper_program_status(int status);
bool reaper_was_killed(int status);
