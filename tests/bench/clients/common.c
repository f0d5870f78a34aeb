#include "tests/bench/clients/common.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "%s: expected %s (errno: %m)\n", program_invocation_short_name, what);
    exit(1);
}

double ms_since(gint64 start)
{
    return (double)(g_get_monotonic_time() - start) / 1000;
}

void figure_print(double value)
{
    printf("%.3f\n", value);
    fflush(stdout);
}

void text_write(int fd, const char *text, gsize length)
{
    require(write(fd, text, length) == (ssize_t)length, "a whole write");
}

GStrv file_lines(const char *path)
{
    g_autofree char *text = NULL;
    require(g_file_get_contents(path, &text, NULL, NULL), "a readable file");
    return g_strsplit(g_strchomp(text), "\n", -1);
}

void hook_run(char *const *argv, const char *payload)
{
    int input[2];
    require(pipe2(input, O_CLOEXEC) == 0, "a pipe");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);

    pid_t pid = 0;
    require(posix_spawn(&pid, argv[0], &actions, NULL, argv, environ) == 0, "the hook to start");
    posix_spawn_file_actions_destroy(&actions);
    close(input[0]);
    text_write(input[1], payload, strlen(payload));
    close(input[1]);

    int status = 0;
    require(waitpid(pid, &status, 0) == pid && status == 0, "the hook to succeed");
}
