/*
 * The keeper's files in CTERM_RUN. The folder is the service account's, so the keeper works there
 * with that account's rights, and a link planted in it leads nowhere that the account cannot go.
 */
#pragma once

#include <glib.h>
#include <sys/types.h>

/* Returns the listener on keeper.sock, or -1. */
int run_folder_listen(GError **error);
void run_folder_remove_socket(void);

/* Writes engine.pid, or removes it if `pid` is 0. */
void run_folder_note_engine(pid_t pid);
