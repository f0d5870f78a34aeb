/* A command of `cterm`. Its entry sits beside its code, and main.c lists the entries. */
#pragma once

#include "ptyd/lib/error.h"

#include <stdbool.h>

#define OPTIONS(...) ((const GOptionEntry[]){ __VA_ARGS__, { 0 } })

typedef struct {
    const char *name;    /* one word or two */
    const char *operand; /* the name of its one operand, if it takes one */
    const char *summary;
    const GOptionEntry *options;
    bool (*run)(const char *operand, GError **error);
} CliCommand;

extern const CliCommand cli_up, cli_down, cli_restart, cli_migrate, cli_status;
extern const CliCommand cli_user_add, cli_token_create;

/* Parses what follows the command's name, and runs it. Returns the exit status. */
int cli_command_run(const CliCommand *command, char **args);
