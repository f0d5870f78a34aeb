#include "ptyd/keeper/reaper.h"

#include "ptyd/keeper/children.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define NAME "cterm-reaper"
#define HANGUP_MS 2000
/* A process stuck in the kernel, as on a dead network mount, outlasts even SIGKILL. */
#define GIVE_UP_MS 10000
/* No signal says that a grandchild was orphaned. */
#define LOOK_AGAIN_MS 50
/* The keeper must tell a killed program from a killed reaper. Linux never sends this signal. */
#define STANDS_FOR_SIGKILL SIGSTKFLT

typedef struct {
    pid_t program;
    int status;
    bool has_exited;
} Tree;

void reaper_begin(pid_t keeper)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    /* A signal to the keeper's process group must not take the reapers with it. */
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != keeper)
        _exit(EXIT_FAILURE);

    /* Both of the names that ps shows. */
    prctl(PR_SET_NAME, NAME);
    strncpy(program_invocation_name, NAME, strlen(program_invocation_name));
}

/* Returns whether any child is left. */
static bool tree_reap(Tree *tree)
{
    int status;
    pid_t pid;
    while ((pid = waitpid(-1, &status, WNOHANG)) > 0) {
        if (pid == tree->program && !tree->has_exited) {
            tree->status = status;
            tree->has_exited = true;
        }
    }
    return pid == 0;
}

static void tree_wait(Tree *tree)
{
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGCHLD);
    sigaddset(&wanted, SIGTERM);
    while (!tree->has_exited && sigwaitinfo(&wanted, NULL) != SIGTERM)
        tree_reap(tree);
}

/* Returns whether any child is worth waiting for. */
static bool tree_signal(const Tree *tree, GHashTable *hung_up, bool is_late)
{
    g_autoptr(GArray) children = children_list(tree->program);
    bool is_worth_waiting = false;
    for (guint index = 0; children && index < children->len; index++) {
        pid_t child = g_array_index(children, pid_t, index);
        if (is_late) {
            is_worth_waiting |= child_signal(child, SIGKILL);
            continue;
        }
        is_worth_waiting = true;
        /* Once for each group, since a second SIGHUP can cut a program's clean-up short. */
        if (g_hash_table_add(hung_up, GINT_TO_POINTER(getpgid(child)))) {
            child_signal(child, SIGHUP);
            child_signal(child, SIGCONT);
        }
    }
    return is_worth_waiting;
}

static void tree_end(Tree *tree)
{
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGCHLD);
    g_autoptr(GHashTable) hung_up = g_hash_table_new(NULL, NULL);
    gint64 start = g_get_monotonic_time();
    while (tree_reap(tree)) {
        gint64 elapsed_ms = (g_get_monotonic_time() - start) / 1000;
        if (elapsed_ms > GIVE_UP_MS || !tree_signal(tree, hung_up, elapsed_ms >= HANGUP_MS))
            return;
        sigtimedwait(&wanted, NULL, &(struct timespec){ .tv_nsec = LOOK_AGAIN_MS * 1000000L });
    }
}

static G_NORETURN void exit_as(int status)
{
    if (WIFEXITED(status))
        _exit(WEXITSTATUS(status));
    int number = WTERMSIG(status) == SIGKILL ? STANDS_FOR_SIGKILL : WTERMSIG(status);
    prctl(PR_SET_DUMPABLE, 0);
    signal(number, SIG_DFL);
    sigset_t others;
    sigfillset(&others);
    sigdelset(&others, number);
    sigprocmask(SIG_SETMASK, &others, NULL);
    kill(getpid(), number);
    _exit(128 + number);
}

int reaper_program_status(int status)
{
    return status == W_EXITCODE(0, STANDS_FOR_SIGKILL) ? W_EXITCODE(0, SIGKILL) : status;
}

bool reaper_was_killed(int status)
{
    return status == W_EXITCODE(0, SIGKILL);
}

void reaper_run(pid_t program)
{
    Tree tree = { .program = program, .status = W_EXITCODE(0, SIGKILL) };
    tree_wait(&tree);
    tree_end(&tree);
    exit_as(tree.status);
}
