/*
 * cterm-supervisor HOME JOB [--resume] does the job, then keeps the parts running. It takes each
 * further job by executing itself anew, which loads new code and settings; the parts are adopted
 * from their records, just as after it was killed.
 */
#include "backend/supervisor/accounts.h"
#include "backend/supervisor/files.h"
#include "backend/supervisor/instance.h"
#include "backend/supervisor/lifecycle.h"
#include "backend/supervisor/log.h"
#include "backend/supervisor/part.h"
#include "ptyd/lib/channel.h"
#include "ptyd/lib/process.h"
#include "ptyd/lib/unix_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define ROTATE_SECONDS 60
#define USER_NAME_CHARS_MAX 64
/* Above the descriptors that a job's are moved onto. */
#define SPARE_FD_MIN (JOB_FD_FIRST + JOB_FD_COUNT)

static Job next_job;
static int next_job_fds[JOB_FD_COUNT];

static json_t *account(Call *call, GError **error)
{
    const struct passwd *entry =
        instance.is_team
            ? account_ensure(field_str(call->args, "user_id"), field_str(call->args, "name"),
                             field_bool(call->args, "first_admin"), error)
            : getpwuid(geteuid());
    if (!entry)
        return error && *error ? NULL : fail(error, ERROR_NOT_FOUND, "This user has no account");
    return json_pack("{s:s, s:I, s:o}", "account", entry->pw_name, "uid", (json_int_t)entry->pw_uid,
                     "home", json_text(entry->pw_dir, -1));
}

static const Command command_account = {
    .name = "account",
    .args = FIELDS(FIELD_UUID("user_id"), FIELD_TEXT("name", 1, USER_NAME_CHARS_MAX),
                   FIELD_BOOL("first_admin", .optional = true)),
    .run = account,
};

static json_t *job_accept(Call *call, GError **error)
{
    if (call->message.fd_count != JOB_FD_COUNT || next_job.name)
        return fail(error, ERROR_INVALID, "A job comes with a pipe and the lock");
    for (int index = 0; index < JOB_FD_COUNT; index++)
        next_job_fds[index] = fcntl(call->message.fds[index], F_DUPFD_CLOEXEC, SPARE_FD_MIN);
    next_job =
        (Job){ g_intern_string(field_str(call->args, "name")), field_bool(call->args, "resume") };
    return json_object();
}

static const Command command_job = {
    .name = "job",
    .args = FIELDS(FIELD_CHOICE("name", CHOICES(JOB_UP, JOB_DOWN, JOB_RESTART, JOB_RESTART_ALL)),
                   FIELD_BOOL("resume")),
    .run = job_accept,
};

static const Command *const SERVICE_COMMANDS[] = { &command_account, NULL };
static const Command *const CONTROL_COMMANDS[] = { &command_job, NULL };

static void on_peer_lost(Channel *channel, G_GNUC_UNUSED void *context)
{
    channel_close(channel);
}

/* The socket's owner and mode have already decided who may call. */
static void on_peer(int fd, G_GNUC_UNUSED const struct ucred *peer, void *commands)
{
    channel_new(fd, commands, on_peer_lost, NULL);
}

static bool socket_serve(const char *path, uid_t owner, const Command *const *commands,
                         GError **error)
{
    /* Made aside, since root must not follow what the service account puts in its own folder. */
    const char *draft = path_in(instance.run, "new.sock");
    int listener = unix_socket_listen(draft, 0600, error);
    if (listener < 0)
        return false;
    if (lchown(draft, owner, -1) < 0 || rename(draft, path) < 0)
        return fail_errno(error, errno, "Could not listen on %s", path);
    unix_socket_serve(listener, on_peer, (void *)commands);
    return true;
}

static bool sockets_open(GError **error)
{
    /* systemd-tmpfiles leaves a locked folder alone, however old its files are. */
    flock(open(instance.run, O_RDONLY | O_CLOEXEC), LOCK_SH | LOCK_NB);
    return socket_serve(control_socket_path(), geteuid(), CONTROL_COMMANDS, error)
           && socket_serve(path_in(instance.run_private, "supervisor.sock"),
                           getpwnam(instance.service_account)->pw_uid, SERVICE_COMMANDS, error);
}

static gboolean logs_rotate(G_GNUC_UNUSED void *data)
{
    log_rotate(SUPERVISOR_RECORD);
    for (PartId id = 0; id < PART_COUNT; id++)
        log_rotate(PART_NAMES[id].name);
    return G_SOURCE_CONTINUE;
}

/* Whoever asked may be gone by now. */
static void outcome_write(json_t *outcome, const GError *error)
{
    if (error)
        g_warning("%s", error->message);
    g_autoptr(json_t) report =
        error ? json_pack("{s:o}", "error", error_to_json(error)) : json_incref(outcome);
    json_dumpfd(report, JOB_FD_FIRST + JOB_FD_OUTCOME, 0);
}

/* False if there is nothing left to supervise. */
static bool job_do(const char *home, Job job)
{
    g_autoptr(GError) error = NULL;
    if (!instance_load(home, &error)) {
        outcome_write(NULL, error);
        return false;
    }
    g_message("Asked for %s", job.name);
    record_write(SUPERVISOR_RECORD, getpid(), NULL);
    bool was_running = parts_adopt() > 0;
    bool is_down = strcmp(job.name, JOB_DOWN) == 0;

    g_autoptr(json_t) outcome = NULL;
    if (is_down)
        outcome = json_pack("{s:b}", "was_running", was_running);
    else if (lifecycle_prepare(&error) && sockets_open(&error))
        outcome = lifecycle_run(job, &error);

    /* A first start that fails leaves nothing behind. A failed restart keeps the sessions. */
    bool stays = !is_down && (outcome || was_running);
    if (!stays) {
        lifecycle_stop();
        tree_remove(instance.run, NULL);
    }
    outcome_write(outcome, error);
    return stays;
}

G_NORETURN static void next_job_exec(void)
{
    for (int index = 0; index < JOB_FD_COUNT; index++)
        dup2(next_job_fds[index], JOB_FD_FIRST + index);
    execl(supervisor_path(), supervisor_path(), instance.home, next_job.name,
          next_job.resume ? "--resume" : NULL, NULL);
    g_autoptr(GError) error = NULL;
    fail_errno(&error, errno, "Could not run %s", supervisor_path());
    outcome_write(NULL, error);
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    process_init("supervisor");
    if (argc < 3) {
        g_warning("`cterm up` starts this program");
        return EXIT_FAILURE;
    }
    if (!job_do(argv[1], (Job){ .name = argv[2], .resume = argc > 3 }))
        return EXIT_SUCCESS;
    close(JOB_FD_FIRST + JOB_FD_OUTCOME);
    close(JOB_FD_FIRST + JOB_FD_LOCK);

    g_timeout_add_seconds(ROTATE_SECONDS, logs_rotate, NULL);
    while (!next_job.name)
        g_main_context_iteration(NULL, true);
    /* Lets the reply leave. */
    while (g_main_context_iteration(NULL, false))
        continue;
    next_job_exec();
}
