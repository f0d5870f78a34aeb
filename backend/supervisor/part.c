#include "backend/supervisor/part.h"

#include "backend/supervisor/instance.h"
#include "backend/supervisor/log.h"
#include "backend/supervisor/parts.h"
#include "backend/supervisor/wait.h"

#include <errno.h>
#include <glib-unix.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define RETRY_MS_MIN 25
#define RETRY_MS_MAX 5000
/* A part that lasts this long has not failed to start. */
#define STEADY_SECONDS 5
/* The pauses between this many tries outlast what a killed PostgreSQL or nginx still holds. */
#define FAILURES_TO_REPORT 6
#define STOP_SECONDS 20

typedef struct {
    const char *name;
    PartId id;
    pid_t pid;
    gint64 steady_at;
    off_t log_offset; /* where its latest run began */
    char *cause;      /* of its latest failure */
    guint failures;   /* in a row */
    guint retry_timer;
    bool is_wanted;
} Part;

static Part parts[PART_COUNT];

static gboolean part_launch(void *data);

/* Takes `cause`. */
static void part_retry(Part *part, char *cause)
{
    g_free(part->cause);
    part->cause = cause;
    g_warning("%s %s", part->name, cause);
    guint pause_ms = MIN(RETRY_MS_MIN << MIN(part->failures, 8), RETRY_MS_MAX);
    part->retry_timer = g_timeout_add(pause_ms, part_launch, part);
}

static char *exit_describe(const Part *part, const siginfo_t *exit)
{
    g_autofree char *tail = log_tail(part->name, part->log_offset);
    if (!exit->si_pid)
        return g_strdup("ended");
    if (exit->si_code == CLD_EXITED)
        return g_strdup_printf("exited with status %d%s", exit->si_status, tail);
    return g_strdup_printf("ended on signal %d (%s)%s", exit->si_status,
                           g_strsignal(exit->si_status), exit->si_status == SIGKILL ? "" : tail);
}

static gboolean on_part_ended(int watch, G_GNUC_UNUSED GIOCondition condition, void *data)
{
    Part *part = data;
    /* nginx's workers would outlive their master, and keep the port. */
    kill(-part->pid, SIGKILL);
    siginfo_t exit = { 0 };
    waitid(P_PID, part->pid, &exit, WEXITED | WNOHANG);
    close(watch);
    part->pid = 0;
    if (!part->is_wanted)
        return G_SOURCE_REMOVE;

    bool was_killed = exit.si_code == CLD_KILLED && exit.si_status == SIGKILL;
    bool was_steady = g_get_monotonic_time() > part->steady_at;
    part->failures = was_killed || was_steady ? 0 : part->failures + 1;
    part_retry(part, exit_describe(part, &exit));
    return G_SOURCE_REMOVE;
}

static bool part_watch(Part *part, pid_t pid, GError **error)
{
    int watch = process_watch(pid);
    if (watch < 0)
        return fail_errno(error, errno, "Could not watch process %d", pid);
    part->pid = pid;
    g_unix_fd_add(watch, G_IO_IN, on_part_ended, part);
    return true;
}

static bool part_spawn(Part *part, GError **error)
{
    log_kill_writers(part->name);
    g_autoptr(Program) program = part_program(part->id, error);
    int log = program ? log_open(part->name, error) : -1;
    if (log < 0)
        return false;
    part->log_offset = log_size(part->name);
    part->steady_at = deadline_in(STEADY_SECONDS);
    pid_t pid = program_start(program, log, NULL, 0, error);
    close(log);
    if (!pid)
        return false;

    /* On a full disk, a part without a record is better than none. */
    g_autoptr(GError) unrecorded = NULL;
    if (!record_write(part->name, pid, &unrecorded))
        g_warning("%s", unrecorded->message);
    g_message("Started %s as process %d", part->name, pid);
    return part_watch(part, pid, error);
}

static gboolean part_launch(void *data)
{
    Part *part = data;
    part->retry_timer = 0;
    g_autoptr(GError) error = NULL;
    if (!part_spawn(part, &error)) {
        part->failures++;
        part_retry(part, g_strdup_printf("could not be started: %s", error->message));
    }
    return G_SOURCE_REMOVE;
}

guint parts_adopt(void)
{
    guint count = 0;
    for (PartId id = 0; id < PART_COUNT; id++) {
        Part *part = &parts[id];
        *part = (Part){ .id = id, .name = PART_NAMES[id].name };
        pid_t pid = record_pid(part->name);
        part->is_wanted = pid && part_watch(part, pid, NULL);
        count += part->is_wanted;
    }
    /* Children that ended while this supervisor was replacing its code. */
    while (waitpid(-1, NULL, WNOHANG) > 0)
        continue;
    return count;
}

pid_t part_pid(PartId id)
{
    return parts[id].pid;
}

void part_start(PartId id)
{
    Part *part = &parts[id];
    if (part->is_wanted || !instance_runs(PART_NAMES[id].kind))
        return;
    part->is_wanted = true;
    part->failures = 0;
    part_launch(part);
}

static void part_signal_and_wait(Part *part, int signal_number)
{
    if (part->pid)
        kill(part->pid, signal_number);
    gint64 deadline = deadline_in(STOP_SECONDS);
    while (part->pid && wait_a_moment(deadline))
        continue;
}

void part_stop(PartId id)
{
    Part *part = &parts[id];
    part->is_wanted = false;
    g_clear_handle_id(&part->retry_timer, g_source_remove);
    if (part->pid)
        kill(part->pid, SIGCONT);
    part_signal_and_wait(part, part_stop_signal(id));
    if (part->pid)
        g_warning("%s did not stop within %d s, and is killed", part->name, STOP_SECONDS);
    part_signal_and_wait(part, SIGKILL);
    log_kill_writers(part->name);
}

bool parts_check(GError **error)
{
    for (const Part *part = parts; part < parts + PART_COUNT; part++) {
        if (part->is_wanted && !part->pid && part->failures >= FAILURES_TO_REPORT)
            return fail(error, ERROR_UNAVAILABLE, "%s %s\nIts log is %s", part->name, part->cause,
                        log_path(part->name));
    }
    return true;
}
