#include "backend/cli/command.h"

#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sysexits.h>

static const CliCommand *const COMMANDS[] = {
    &cli_up,       &cli_down,         &cli_restart, &cli_status,
    &cli_user_add, &cli_token_create, &cli_migrate, NULL,
};

static void usage_print(FILE *out)
{
    fputs("Usage: cterm COMMAND [--help]\n\n", out);
    for (const CliCommand *const *command = COMMANDS; *command; command++)
        fprintf(out, "  %-14s%s\n", (*command)->name, (*command)->summary);
    fputs("\nCTERM_HOME names the instance's folder.\n", out);
}

/* How many of the arguments spell the command's name; 0 if they do not. */
static guint name_match(const CliCommand *command, char **args)
{
    g_auto(GStrv) words = g_strsplit(command->name, " ", -1);
    guint count = 0;
    for (; words[count]; count++) {
        if (g_strcmp0(words[count], args[count]) != 0)
            return 0;
    }
    return count;
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    umask(022);
    /* An ignored SIGCHLD, if inherited, would hide how programs end. */
    signal(SIGCHLD, SIG_DFL);
    for (const CliCommand *const *command = COMMANDS; *command; command++) {
        guint words = name_match(*command, argv + 1);
        if (words)
            return cli_command_run(*command, argv + 1 + words);
    }

    const char *first = argc > 1 ? argv[1] : "--help";
    if (strcmp(first, "--version") == 0) {
        puts("cterm " CTERM_VERSION);
        return EXIT_SUCCESS;
    }
    if (g_strv_contains((const char *const[]){ "--help", "-h", "help", NULL }, first)) {
        usage_print(stdout);
        return EXIT_SUCCESS;
    }
    fprintf(stderr, "cterm: '%s' is not a whole command\n\n", first);
    usage_print(stderr);
    return EX_USAGE;
}
