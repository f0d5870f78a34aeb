#include "backend/supervisor/lifecycle.h"

#include "backend/store/migrate.h"
#include "backend/store/secrets.h"
#include "backend/supervisor/accounts.h"
#include "backend/supervisor/files.h"
#include "backend/supervisor/health.h"
#include "backend/supervisor/instance.h"
#include "backend/supervisor/log.h"
#include "backend/supervisor/nginx.h"
#include "backend/supervisor/part.h"
#include "backend/supervisor/parts.h"
#include "backend/supervisor/postgres.h"
#include "backend/supervisor/wait.h"
#include "ptyd/lib/unix_socket.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define READY_SECONDS 30
/* After a crash, PostgreSQL first replays its log. */
#define DATABASE_READY_SECONDS 300

typedef bool (*Probe)(const void *subject, GError **error);

static uid_t service_uid;

static bool key_ensure(GError **error)
{
    if (instance.settings.key_file)
        return true;
    if (!g_file_test(instance.key_file, G_FILE_TEST_EXISTS)) {
        secrets_init();
        g_autofree char *key = token_new();
        if (!g_file_set_contents_full(instance.key_file, key, -1,
                                      G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                      0400, error))
            return false;
    }
    return lchown(instance.key_file, service_uid, -1) == 0
           || fail_errno(error, errno, "Could not hand over %s", instance.key_file);
}

bool lifecycle_prepare(GError **error)
{
    if (instance.is_team && !service_account_ensure(error))
        return false;
    const struct passwd *service = getpwnam(instance.service_account);
    if (!service)
        return fail(error, ERROR_NOT_FOUND, "User %d has no entry in /etc/passwd", geteuid());
    service_uid = service->pw_uid;
    return key_ensure(error)
           && folder_ensure(instance.run, instance.is_team ? 0711 : 0700, geteuid(), error)
           && folder_ensure(instance.run_private, 0700, service_uid, error)
           && folder_ensure(instance.run_public, 0755, service_uid, error);
}

/* Fails as soon as a part cannot be started, or in the end with the probe's last complaint. */
static bool wait_until(Probe probe, const void *subject, guint seconds, GError **error)
{
    gint64 deadline = deadline_in(seconds);
    while (!probe(subject, NULL)) {
        if (!parts_check(error))
            return false;
        if (wait_a_moment(deadline))
            continue;
        if (probe(subject, error))
            return true;
        g_prefix_error(error, "Not ready after %u s; the logs are in %s/logs. ", seconds,
                       instance.home);
        return false;
    }
    return true;
}

static bool database_answers(const void *db, GError **error)
{
    return db_script((Db *)db, "SELECT", error);
}

static bool socket_answers(const void *path, GError **error)
{
    int fd = unix_socket_connect(path, error);
    return fd >= 0 && close(fd) == 0;
}

static bool engine_is_new(const void *old_pid, GError **error)
{
    pid_t pid = engine_pid();
    if (pid && pid != *(const pid_t *)old_pid)
        return true;
    g_autofree char *tail = log_tail(PART_NAMES[PART_KEEPER].name, 0);
    return fail(error, ERROR_UNAVAILABLE, "The keeper has not started an engine%s", tail);
}

static bool all_is_healthy(G_GNUC_UNUSED const void *subject, GError **error)
{
    /* Until then, whatever answers on the port is someone else. */
    if (instance_runs(PART_NAMES[PART_NGINX].kind) && !nginx_is_listening())
        return fail(error, ERROR_UNAVAILABLE, "nginx could not listen on %s", instance.listen);
    if (!health_check(error))
        return false;
    for (PartId id = 0; id < PART_COUNT; id++) {
        if (instance_runs(PART_NAMES[id].kind) && !record_pid(PART_NAMES[id].name))
            return fail(error, ERROR_UNAVAILABLE, "%s is not running", PART_NAMES[id].name);
    }
    return true;
}

static bool part_start_and_wait(PartId id, GError **error)
{
    part_start(id);
    return !instance_runs(PART_NAMES[id].kind) || !part_socket(id)
           || wait_until(socket_answers, part_socket(id), READY_SECONDS, error);
}

static bool database_start(GError **error)
{
    bool is_private = instance_runs(PART_NAMES[PART_POSTGRES].kind);
    if (is_private && !postgres_prepare(service_uid, error))
        return false;
    part_start(PART_POSTGRES);
    g_autoptr(Db) db = db_new(instance.database, NULL);
    return wait_until(database_answers, db, is_private ? DATABASE_READY_SECONDS : READY_SECONDS,
                      error)
           && migrate(db, path_in(instance.prefix, "share/schema"), error);
}

static bool nginx_reload(GError **error)
{
    /* A reload cannot always move to another address on the same port. */
    if (!nginx_address_is_current())
        part_stop(PART_NGINX);
    if (!part_pid(PART_NGINX))
        return true;
    return nginx_configure(error) && kill(part_pid(PART_NGINX), SIGHUP) == 0;
}

static bool engine_replace(GError **error)
{
    pid_t old_pid = engine_pid();
    if (!part_pid(PART_KEEPER))
        return true;
    kill(part_pid(PART_KEEPER), SIGHUP);
    return wait_until(engine_is_new, &old_pid, READY_SECONDS, error);
}

/* One worker at a time, so that the other keeps answering. */
static bool code_replace(GError **error)
{
    if (!nginx_reload(error) || !engine_replace(error))
        return false;
    for (PartId id = PART_CONDUCTOR; id <= PART_WORKER_2; id++) {
        if (!part_pid(id))
            continue;
        part_stop(id);
        if (!part_start_and_wait(id, error))
            return false;
    }
    return true;
}

static bool all_start(GError **error)
{
    for (PartId id = 0; id < PART_COUNT; id++) {
        if (!part_start_and_wait(id, error))
            return false;
    }
    return wait_until(all_is_healthy, NULL, READY_SECONDS, error);
}

void lifecycle_stop(void)
{
    for (int id = PART_COUNT - 1; id >= 0; id--)
        part_stop(id);
}

static json_t *sessions_resume(Job job, GError **error)
{
    g_autoptr(Db) db = db_new(instance.database, NULL);
    json_t *args = json_pack("{s:b}", "all", strcmp(job.name, JOB_RESTART_ALL) == 0);
    json_t *count = db_call(db, "admin.resume_lost", args, error);
    return count ? json_pack("{s:o}", "resumed", count) : NULL;
}

json_t *lifecycle_run(Job job, GError **error)
{
    if (strcmp(job.name, JOB_RESTART_ALL) == 0)
        lifecycle_stop();
    if (!database_start(error))
        return NULL;
    if (strcmp(job.name, JOB_RESTART) == 0 && !code_replace(error))
        return NULL;
    if (!all_start(error))
        return NULL;
    return job.resume ? sessions_resume(job, error) : json_object();
}
