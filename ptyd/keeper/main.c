/*
 * The keeper spawns programs as accounts and holds their terminals, so that everything else may
 * restart. In team mode it is root: it takes only the listed calls and parses no terminal output.
 * It has one thread, which makes it safe to fork without exec.
 */
#include "ptyd/keeper/children.h"
#include "ptyd/keeper/commands.h"
#include "ptyd/keeper/engine.h"
#include "ptyd/keeper/handover.h"
#include "ptyd/keeper/reaper.h"
#include "ptyd/keeper/run_folder.h"
#include "ptyd/lib/process.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum {
    KEEPER_SERVING,
    KEEPER_RESTARTING, /* waits for the engine to go */
    KEEPER_ENDING,     /* waits for every child to go */
} KeeperState;

static struct {
    KeeperState state;
    char *path, *engine_path;
    int listener;
    bool has_strays;
    GMainLoop *loop;
} keeper;

/* What was under a reaper that got killed comes to the keeper. Returns whether there was any. */
static bool strays_kill(void)
{
    bool has_strays = false;
    g_autoptr(GArray) children = children_list(0);
    for (guint index = 0; children && index < children->len; index++) {
        pid_t child = g_array_index(children, pid_t, index);
        if (child != engine_pid() && !processes_have_reaper(child))
            has_strays |= child_signal(child, SIGKILL);
    }
    return has_strays;
}

static void children_reap(void)
{
    int status;
    for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
        if (pid == engine_pid())
            engine_reaped(status);
        else if (processes_reaped(pid, status) && reaper_was_killed(status))
            keeper.has_strays = true;
    }
    if (keeper.has_strays)
        keeper.has_strays = strays_kill();
}

static bool any_process_runs(void)
{
    g_autoptr(GList) processes = processes_list();
    for (GList *link = processes; link; link = link->next) {
        if (((Process *)link->data)->reaper)
            return true;
    }
    return false;
}

static void ending_begin(void)
{
    keeper.state = KEEPER_ENDING;
    commands_refuse_spawns();
    g_autoptr(GList) processes = processes_list();
    for (GList *link = processes; link; link = link->next)
        process_end(link->data);
}

/* The engine goes last, since programs write as they exit and would block on a full terminal. */
static void ending_advance(void)
{
    if (any_process_runs())
        return;
    if (engine_pid())
        engine_stop();
    else if (!keeper.has_strays)
        g_main_loop_quit(keeper.loop);
}

static void restart_advance(void)
{
    if (engine_pid())
        return;
    g_autoptr(GError) error = NULL;
    handover_exec(keeper.path, keeper.listener, &error);
    g_warning("%s", error->message);
    keeper.state = KEEPER_SERVING;
    engine_start(keeper.engine_path);
}

static gboolean on_signal(int fd, G_GNUC_UNUSED GIOCondition condition, G_GNUC_UNUSED void *data)
{
    struct signalfd_siginfo info;
    if (read(fd, &info, sizeof info) != sizeof info)
        return G_SOURCE_CONTINUE;

    if (info.ssi_signo == SIGCHLD) {
        children_reap();
    } else if (info.ssi_signo != SIGHUP) {
        ending_begin();
    } else if (keeper.state == KEEPER_SERVING) {
        keeper.state = KEEPER_RESTARTING;
        engine_stop();
    }

    if (keeper.state == KEEPER_RESTARTING)
        restart_advance();
    else if (keeper.state == KEEPER_ENDING)
        ending_advance();
    return G_SOURCE_CONTINUE;
}

/* The signals stay blocked across a restart, so none is lost and none kills the keeper. */
static bool signals_watch(GError **error)
{
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGCHLD);
    sigaddset(&wanted, SIGHUP);
    sigaddset(&wanted, SIGINT);
    sigaddset(&wanted, SIGTERM);
    sigprocmask(SIG_BLOCK, &wanted, NULL);
    /* An ignored SIGCHLD would discard exit statuses. Resetting it discards a pending one. */
    signal(SIGCHLD, SIG_DFL);
    raise(SIGCHLD);

    int fd = signalfd(-1, &wanted, SFD_CLOEXEC | SFD_NONBLOCK);
    if (fd < 0)
        return fail_errno(error, errno, "Could not watch for signals");
    g_unix_fd_add(fd, G_IO_IN, on_signal, NULL);
    return true;
}

static bool subreaper_become(GError **error)
{
    g_autoptr(GArray) children = children_list(0);
    if (!children || prctl(PR_SET_CHILD_SUBREAPER, 1) < 0)
        return fail(error, ERROR_UNAVAILABLE,
                    "cterm needs /proc, from a kernel built with CONFIG_PROC_CHILDREN");
    return true;
}

static void paths_find(void)
{
    /* The path as it was given: an upgrade puts another file there. */
    keeper.path = g_canonicalize_filename((const char *)getauxval(AT_EXECFN), NULL);
    g_autofree char *folder = g_path_get_dirname(keeper.path);
    keeper.engine_path = g_build_filename(folder, "cterm-engine", NULL);
}

int main(void)
{
    process_init("keeper");
    paths_find();
    g_autoptr(GError) error = NULL;
    if (!signals_watch(&error) || !subreaper_become(&error) || !accounts_init(&error))
        process_die(error);
    keeper.listener = handover_is_waiting() ? handover_take(&error) : run_folder_listen(&error);
    if (keeper.listener < 0)
        process_die(error);

    engine_start(keeper.engine_path);
    commands_serve(keeper.listener);
    keeper.loop = g_main_loop_new(NULL, false);
    g_main_loop_run(keeper.loop);
    run_folder_remove_socket();
    return EXIT_SUCCESS;
}
