#include "ptyd/keeper/processes.h"

#include "ptyd/keeper/engine.h"
#include "ptyd/keeper/reaper.h"
#include "ptyd/lib/descriptor.h"

#include <errno.h>
#include <glib-unix.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>

/* Opening a folder or a program on a dead network mount never returns. */
#define START_SECONDS_MAX 20

static GHashTable *by_id;
static GList *watchers;

Process *process_find(const char *id)
{
    return by_id ? g_hash_table_lookup(by_id, id) : NULL;
}

GList *processes_list(void)
{
    return by_id ? g_hash_table_get_values(by_id) : NULL;
}

static void report_close(Process *process)
{
    g_clear_handle_id(&process->report_watch, g_source_remove);
    g_clear_handle_id(&process->start_timer, g_source_remove);
    descriptor_close(&process->report);
}

static void process_remove(Process *process)
{
    g_hash_table_remove(by_id, process->id);
    report_close(process);
    descriptor_close(&process->master);
    descriptor_close(&process->memory);
    g_free(process);
}

static void spawn_calls_finish(Process *process, const GError *error)
{
    g_autoptr(json_t) result = json_pack("{s:i}", "pid", process->pid);
    for (Call *call; (call = g_queue_pop_head(&process->spawn_calls));)
        call_finish(call, result, error);
}

static json_t *outcome_describe(const Process *process)
{
    json_t *outcome = json_pack("{s:s}", "id", process->id);
    if (process->is_end_announced && WIFSIGNALED(process->status))
        field_set_int(outcome, "signal", WTERMSIG(process->status));
    else if (process->is_end_announced)
        field_set_int(outcome, "exit_code", WEXITSTATUS(process->status));
    return outcome;
}

json_t *process_describe(const Process *process)
{
    json_t *description = outcome_describe(process);
    field_set_int(description, "pid", process->pid);
    json_object_set_new(description, "running", json_boolean(!process->is_end_announced));
    return description;
}

static void start_announce(Process *process)
{
    process->is_announced = true;
    spawn_calls_finish(process, NULL);
}

static void end_announce(Process *process)
{
    /* The engine that was told of the start may have died without an answer. */
    start_announce(process);
    process->is_end_announced = true;
    for (GList *link = watchers; link; link = link->next)
        channel_call(link->data, "exited", outcome_describe(process), NULL, NULL);
    if (process->master < 0)
        process_remove(process);
}

static void start_fail(Process *process, const GError *error)
{
    process_end(process);
    spawn_calls_finish(process, error);
    process_remove(process);
}

/* False if the program did not start, and the process is gone. */
static bool start_finish(Process *process)
{
    g_autoptr(GError) error = NULL;
    process->pid = spawn_finish(process->report, &error);
    report_close(process);
    if (error) {
        start_fail(process, error);
        return false;
    }
    if (process->master >= 0)
        engine_adopt(process, start_announce);
    else
        start_announce(process);
    return true;
}

static gboolean on_report(G_GNUC_UNUSED int fd, G_GNUC_UNUSED GIOCondition condition, void *process)
{
    start_finish(process);
    return G_SOURCE_REMOVE;
}

static gboolean on_start_overdue(void *process)
{
    g_autoptr(GError) error = NULL;
    fail(&error, ERROR_UNAVAILABLE, "The program did not start within %d seconds",
         START_SECONDS_MAX);
    start_fail(process, error);
    return G_SOURCE_REMOVE;
}

static Process *process_add(const Process *fields)
{
    Process *process = g_memdup2(fields, sizeof *fields);
    if (!by_id)
        by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(by_id, process->id, process);
    if (process->report >= 0) {
        process->report_watch = g_unix_fd_add(process->report, G_IO_HUP, on_report, process);
        process->start_timer = g_timeout_add_seconds(START_SECONDS_MAX, on_start_overdue, process);
    }
    return process;
}

static bool terminal_open(Process *process, Spawn *spawn, int cols, int rows, GError **error)
{
    process->memory = memfd_create("cterm-terminal", MFD_CLOEXEC);
    if (process->memory < 0)
        return fail_errno(error, errno, "Could not make a terminal's memory");
    spawn->is_terminal = true;
    return spawn_open_terminal(&spawn->account, cols, rows, &process->master, &spawn->stdio, error);
}

Process *process_spawn(const char *id, Spawn *spawn, int cols, int rows, GError **error)
{
    Process process = { .report = -1, .master = -1, .memory = -1 };
    g_strlcpy(process.id, id, sizeof process.id);
    if (cols == 0 || terminal_open(&process, spawn, cols, rows, error))
        process.reaper = spawn_start(spawn, &process.report, error);
    if (process.master >= 0)
        descriptor_close(&spawn->stdio);
    if (process.reaper > 0)
        return process_add(&process);
    descriptor_close(&process.master);
    descriptor_close(&process.memory);
    return NULL;
}

void process_inherit(const Process *inherited)
{
    Process *process = process_add(inherited);
    /* The next engine is given every terminal before it serves. */
    process->is_announced = process->report < 0;
    process->is_end_announced = process->reaper == 0;
}

void process_await_start(Process *process, Call *call)
{
    g_queue_push_tail(&process->spawn_calls, call);
    if (process->is_announced)
        spawn_calls_finish(process, NULL);
}

void process_end(const Process *process)
{
    if (!process->reaper)
        return;
    kill(process->reaper, SIGTERM);
    /* In personal mode a session can stop its reaper. */
    kill(process->reaper, SIGCONT);
}

void process_forget(Process *process)
{
    engine_forget(process);
    process_remove(process);
}

static gboolean has_reaper(G_GNUC_UNUSED void *id, void *process, void *pid)
{
    return ((Process *)process)->reaper == GPOINTER_TO_INT(pid);
}

static Process *process_of_reaper(pid_t pid)
{
    return by_id ? g_hash_table_find(by_id, has_reaper, GINT_TO_POINTER(pid)) : NULL;
}

bool processes_have_reaper(pid_t pid)
{
    return process_of_reaper(pid) != NULL;
}

bool processes_reaped(pid_t pid, int status)
{
    Process *process = process_of_reaper(pid);
    if (!process)
        return false;
    process->reaper = 0;
    process->status = reaper_program_status(status);
    if (process->report >= 0 && !start_finish(process))
        return true;
    if (process->master >= 0)
        engine_drain(process, end_announce);
    else
        end_announce(process);
    return true;
}

void processes_watch(Channel *watcher)
{
    if (!g_list_find(watchers, watcher))
        watchers = g_list_prepend(watchers, watcher);
}

void processes_unwatch(Channel *watcher)
{
    watchers = g_list_remove(watchers, watcher);
}
