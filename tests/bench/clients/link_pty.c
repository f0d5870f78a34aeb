#include "tests/bench/clients/link.h"

#include <pty.h>
#include <string.h>
#include <unistd.h>

static int master;

static void pty_open(char **args)
{
    pid_t pid = forkpty(&master, NULL, NULL, &(struct winsize){ LINK_ROWS, LINK_COLS });
    if (pid == 0) {
        g_setenv("TERM", "xterm-256color", true);
        execvp(args[0], args);
    }
    require(pid > 0, "the program to start");
}

static void pty_type(const char *keys)
{
    text_write(master, keys, strlen(keys));
}

static void pty_read(GString *output)
{
    char bytes[64 * 1024];
    ssize_t length = read(master, bytes, sizeof bytes);
    require(length > 0, "more output");
    g_string_append_len(output, bytes, length);
}

const Link link_pty = { "pty", pty_open, pty_type, pty_read };
