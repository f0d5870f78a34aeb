#include "ptyd/keeper/engine.h"

#include "ptyd/keeper/run_folder.h"
#include "ptyd/lib/terminal_limits.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* An engine that ran this long was not in a crash loop. */
#define STEADY_MS 2000
#define BACKOFF_MS_MIN 25
#define BACKOFF_MS_MAX 1000
/* Spawns and exits wait for the engine, so one that hangs is replaced. */
#define ANSWER_MS_MAX 10000
#define STOP_MS_MAX 2000

typedef struct {
    char id[UUID_CHARS + 1];
    pid_t pid; /* an id may be used again after `forget` */
    EngineTold told;
} Question;

static struct {
    const char *path;
    pid_t pid;
    Channel *channel;
    bool is_wanted;
    gint64 started_at;
    guint backoff_ms;
    guint unanswered;
    guint restart_timer, kill_timer;
} engine;

static gboolean on_overdue(G_GNUC_UNUSED void *data)
{
    g_warning("The engine does not answer; killing it");
    engine.kill_timer = 0;
    kill(engine.pid, SIGKILL);
    return G_SOURCE_REMOVE;
}

static void kill_timer_set(guint milliseconds)
{
    g_clear_handle_id(&engine.kill_timer, g_source_remove);
    if (milliseconds && engine.pid)
        engine.kill_timer = g_timeout_add(milliseconds, on_overdue, NULL);
}

static void on_answer(G_GNUC_UNUSED Message *reply, G_GNUC_UNUSED const GError *error, void *data)
{
    g_autofree Question *question = data;
    engine.unanswered--;
    if (engine.channel && engine.is_wanted)
        kill_timer_set(engine.unanswered ? ANSWER_MS_MAX : 0);
    Process *process = process_find(question->id);
    if (question->told && process && process->pid == question->pid)
        question->told(process);
}

/* Takes the message's JSON. */
static void engine_ask(const char *name, const Message *message, Process *process, EngineTold told)
{
    G_GNUC_UNUSED g_autoptr(json_t) owned = message->json;
    if (!engine.channel) {
        if (told)
            told(process);
        return;
    }
    Question *question = g_new(Question, 1);
    *question = (Question){ .pid = process->pid, .told = told };
    g_strlcpy(question->id, process->id, sizeof question->id);
    if (engine.unanswered++ == 0 && engine.is_wanted)
        kill_timer_set(ANSWER_MS_MAX);
    channel_send(engine.channel, name, message, on_answer, question);
}

static json_t *pty_args(const Process *process)
{
    return json_pack("{s:s}", "pty", process->id);
}

void engine_adopt(Process *process, EngineTold told)
{
    Message message = {
        .json = pty_args(process),
        .fds = { process->master, process->memory },
        .fd_count = 2,
    };
    engine_ask("adopt", &message, process, told);
}

void engine_drain(Process *process, EngineTold told)
{
    engine_ask("drain", &(Message){ .json = pty_args(process) }, process, told);
}

void engine_forget(const Process *process)
{
    if (engine.channel)
        channel_call(engine.channel, "forget", pty_args(process), NULL, NULL);
}

static void terminals_hand_over(void)
{
    g_autoptr(GList) processes = processes_list();
    for (GList *link = processes; link; link = link->next) {
        Process *process = link->data;
        if (process->master < 0 || process->report >= 0)
            continue;
        engine_adopt(process, NULL);
        if (!process->reaper)
            engine_drain(process, NULL);
    }
    channel_call(engine.channel, "serve", json_object(), NULL, NULL);
}

static G_NORETURN void engine_exec(int link, pid_t keeper)
{
    /* A change of account clears the parent's death signal, so that comes second. */
    if (account_become(account_of_service()) && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0
        && getppid() == keeper && dup2(link, ENGINE_KEEPER_FD) >= 0
        && fcntl(ENGINE_KEEPER_FD, F_SETFD, 0) == 0) {
        closefrom(ENGINE_KEEPER_FD + 1);
        spawn_reset_signals();
        execl(engine.path, engine.path, NULL);
    }
    g_warning("Could not run %s: %s", engine.path, g_strerror(errno));
    _exit(EXIT_FAILURE);
}

static void on_lost(G_GNUC_UNUSED Channel *channel, G_GNUC_UNUSED void *context)
{
    g_clear_pointer(&engine.channel, channel_close);
    kill_timer_set(STOP_MS_MAX);
}

static gboolean engine_launch(void *data);

static void restart_later(void)
{
    if (g_get_monotonic_time() - engine.started_at > STEADY_MS * G_TIME_SPAN_MILLISECOND)
        engine.backoff_ms = 0;
    engine.restart_timer = g_timeout_add(engine.backoff_ms, engine_launch, NULL);
    engine.backoff_ms = CLAMP(engine.backoff_ms * 2, BACKOFF_MS_MIN, BACKOFF_MS_MAX);
}

static bool engine_fork(GError **error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
        return fail_errno(error, errno, "Could not make a socket for the engine");
    pid_t keeper = getpid();
    pid_t pid = fork();
    if (pid == 0)
        engine_exec(ends[1], keeper);
    if (pid < 0) {
        fail_errno(error, errno, "Could not make a process for the engine");
        close(ends[0]);
    } else {
        engine.pid = pid;
        engine.channel = channel_new(ends[0], NULL, on_lost, NULL);
    }
    close(ends[1]);
    return pid > 0;
}

static gboolean engine_launch(G_GNUC_UNUSED void *data)
{
    engine.restart_timer = 0;
    engine.started_at = g_get_monotonic_time();
    g_autoptr(GError) error = NULL;
    if (engine_fork(&error)) {
        run_folder_note_engine(engine.pid);
        terminals_hand_over();
    } else {
        g_warning("%s", error->message);
        restart_later();
    }
    return G_SOURCE_REMOVE;
}

void engine_start(const char *path)
{
    engine.path = path;
    engine.is_wanted = true;
    engine_launch(NULL);
}

void engine_stop(void)
{
    engine.is_wanted = false;
    g_clear_handle_id(&engine.restart_timer, g_source_remove);
    if (!engine.pid)
        return;
    kill(engine.pid, SIGTERM);
    kill_timer_set(STOP_MS_MAX);
}

pid_t engine_pid(void)
{
    return engine.pid;
}

void engine_reaped(int status)
{
    engine.pid = 0;
    kill_timer_set(0);
    g_clear_pointer(&engine.channel, channel_close);
    run_folder_note_engine(0);
    if (!engine.is_wanted)
        return;
    if (WIFSIGNALED(status))
        g_warning("The engine died of signal %d; starting another", WTERMSIG(status));
    else
        g_warning("The engine exited with %d; starting another", WEXITSTATUS(status));
    restart_later();
}
