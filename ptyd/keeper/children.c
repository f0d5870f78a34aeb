#include "ptyd/keeper/children.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool is_detached_tmux(pid_t pid, pid_t session)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/comm", pid);
    g_autofree char *name = NULL;
    return getsid(pid) != session && g_file_get_contents(path, &name, NULL, NULL)
           && strcmp(name, "tmux: server\n") == 0;
}

/* A /proc of another pid namespace lists numbers that mean other processes here. */
static bool is_child(pid_t pid)
{
    siginfo_t unused;
    return waitid(P_PID, pid, &unused, WEXITED | WNOHANG | WNOWAIT) == 0;
}

GArray *children_list(pid_t session)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents("/proc/thread-self/children", &text, NULL, NULL))
        return NULL;
    GArray *children = g_array_new(false, false, sizeof(pid_t));
    char *rest = text;
    for (pid_t pid; (pid = (pid_t)strtol(rest, &rest, 10)) > 0;) {
        if (is_child(pid) && !is_detached_tmux(pid, session))
            g_array_append_val(children, pid);
    }
    return children;
}

bool child_signal(pid_t pid, int number)
{
    pid_t group = getpgid(pid);
    /* The group first: it catches a process that keeps forking to change its pid. */
    if (group > 1 && group != getpgrp() && kill(-group, number) == 0)
        return kill(pid, 0) == 0;
    return kill(pid, number) == 0;
}
