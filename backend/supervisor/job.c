#include "backend/supervisor/job.h"

#include "backend/supervisor/instance.h"
#include "backend/supervisor/program.h"
#include "backend/supervisor/record.h"
#include "ptyd/lib/channel.h"
#include "ptyd/lib/unix_socket.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <unistd.h>

const char *control_socket_path(void)
{
    return path_in(instance.run, "control.sock");
}

const char *supervisor_path(void)
{
    return path_in(instance.prefix, "libexec/cterm-supervisor");
}

static void on_handed_over(G_GNUC_UNUSED Message *reply, const GError *error, void *data)
{
    *(int *)data = error ? -1 : 1;
}

static void on_lost(G_GNUC_UNUSED Channel *channel, void *data)
{
    int *result = data;
    *result = *result ? *result : -1;
}

static bool job_hand_over(Job job, const int *fds)
{
    int fd = unix_socket_connect(control_socket_path(), NULL);
    if (fd < 0)
        return false;
    static const Command *const NO_COMMANDS[] = { NULL };
    int result = 0;
    Channel *channel = channel_new(fd, NO_COMMANDS, on_lost, &result);
    g_autoptr(json_t) args = json_pack("{s:s, s:b}", "name", job.name, "resume", job.resume);
    Message message = { .json = args, .fds = { fds[0], fds[1] }, .fd_count = JOB_FD_COUNT };
    channel_send(channel, "job", &message, on_handed_over, &result);
    while (!result)
        g_main_context_iteration(NULL, true);
    channel_close(channel);
    return result > 0;
}

static bool supervisor_start(Job job, const int *fds, GError **error)
{
    /* One that runs but cannot be reached is of no use, and its end harms nothing. */
    pid_t unreachable = record_pid(SUPERVISOR_RECORD);
    if (unreachable)
        kill(unreachable, SIGKILL);

    int log = log_open(SUPERVISOR_RECORD, error);
    if (log < 0)
        return false;
    g_autoptr(Program) program = program_new(supervisor_path(), instance.home, job.name,
                                             job.resume ? "--resume" : NULL, NULL);
    pid_t pid = program_start(program, log, fds, JOB_FD_COUNT, error);
    close(log);
    return pid != 0;
}

static json_t *outcome_read(int fd, GError **error)
{
    g_autoptr(json_t) outcome = json_loadfd(fd, 0, NULL);
    if (!outcome)
        return fail(error, ERROR_INTERNAL, "The supervisor ended early. See %s",
                    log_path(SUPERVISOR_RECORD));
    if (!json_object_get(outcome, "error"))
        return g_steal_pointer(&outcome);
    g_propagate_error(error, error_from_json(json_object_get(outcome, "error")));
    return NULL;
}

json_t *job_submit(Job job, int lock, GError **error)
{
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
        return NULL;
    const int fds[JOB_FD_COUNT] = { [JOB_FD_OUTCOME] = ends[1], [JOB_FD_LOCK] = lock };
    bool is_taken = job_hand_over(job, fds) || supervisor_start(job, fds, error);
    close(ends[1]);
    json_t *outcome = is_taken ? outcome_read(ends[0], error) : NULL;
    close(ends[0]);
    return outcome;
}
