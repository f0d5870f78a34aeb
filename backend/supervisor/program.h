/* Starts programs with a clean environment, in CTERM_HOME and a Unix session of their own. */
#pragma once

#include "ptyd/lib/error.h"

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    GStrvBuilder *argv;
    GStrv env;
    bool as_service;
} Program;

/* Takes the program's path or name, then arguments up to NULL. */
Program *program_new(const char *name, ...) G_GNUC_NULL_TERMINATED;
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

/* A NULL value sets nothing. */
void program_set(Program *program, const char *variable, const char *value);
void program_add(Program *program, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Output goes to `log`, and `fds` become descriptors 3 and up. Returns the pid, or 0. */
pid_t program_start(Program *program, int log, const int *fds, guint fd_count, GError **error);

/* Waits for it to succeed. Otherwise the error quotes what it complained of. */
bool program_run(Program *program, GError **error);

/* Opens CTERM_HOME/logs/NAME.log for appending. */
const char *log_path(const char *name);
int log_open(const char *name, GError **error);
