/* Starting a program as an account, under a reaper. */
#pragma once

#include "ptyd/keeper/accounts.h"

typedef struct {
    Account account;
    char **argv, **env;
    const char *cwd;
    int stdio;  /* standard input and output; a terminal's slave side if `is_terminal` */
    int errors; /* standard error, or -1 for /dev/null */
    bool is_terminal;
} Spawn;

/* Makes a terminal that belongs to the account. The master does not block. */
bool spawn_open_terminal(const Account *account, int cols, int rows, int *master, int *slave,
                         GError **error);

/* Returns the reaper's pid, or -1. `report` hangs up once the program has started or failed. */
pid_t spawn_start(const Spawn *spawn, int *report, GError **error);

/* Reads a report that has hung up. Returns the program's pid, or -1. */
pid_t spawn_finish(int report, GError **error);

/* For a child that is about to exec: no signal is blocked or ignored. */
void spawn_reset_signals(void);
