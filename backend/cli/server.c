/* Commands that start and stop the instance. The supervisor does the work. */
#include "backend/cli/command.h"
#include "backend/cli/home.h"
#include "backend/cli/port.h"
#include "backend/cli/prefix.h"
#include "backend/cli/users.h"
#include "backend/store/migrate.h"
#include "backend/supervisor/job.h"
#include "backend/supervisor/record.h"

#include <stdio.h>
#include <string.h>

static char *new_listen, *new_url;
static gboolean restarts_all, resumes;

static bool port_check(GError **error)
{
    const PartName *nginx = &PART_NAMES[PART_NGINX];
    const char *listen = new_listen ? new_listen : instance.listen;
    /* Workers of a killed nginx may still hold the port; the supervisor clears those away. */
    bool is_ours = (record_pid(nginx->name) || record_pid(PART_NAMES[PART_KEEPER].name))
                   && strcmp(strrchr(listen, ':'), strrchr(instance.listen, ':')) == 0;
    return !instance_runs(nginx->kind) || port_check_free(listen, is_ours, error);
}

static bool setting_update(const char *key, const char *old, const char *new, bool *has_changed,
                           GError **error)
{
    if (!new || strcmp(new, old ? old : "") == 0)
        return true;
    *has_changed = true;
    return settings_store(path_in(instance.home, SETTINGS_FILE), key, new, error)
           && instance_load(instance.home, error);
}

/* The lock is held until this command exits. Settings may have changed while it waited. */
static int lock_and_reload(GError **error)
{
    int lock = home_lock(error);
    return lock >= 0 && instance_load(instance.home, error) ? lock : -1;
}

static bool up(G_GNUC_UNUSED const char *operand, GError **error)
{
    if ((new_listen && !listen_check(new_listen, error))
        || (new_url && *new_url && !url_check(new_url, error)) || !home_open_or_make(error))
        return false;
    int lock = lock_and_reload(error);
    bool has_changed = false;
    if (lock < 0 || !port_check(error) || !prefix_update(&has_changed, error)
        || !setting_update("listen", instance.listen, new_listen, &has_changed, error)
        || !setting_update("url", instance.settings.url, new_url, &has_changed, error))
        return false;

    /* Parts that already run would go on with the old code and settings. */
    bool is_stale = has_changed && record_pid(PART_NAMES[PART_KEEPER].name);
    g_autoptr(json_t) outcome = job_submit((Job){ is_stale ? JOB_RESTART : JOB_UP }, lock, error);
    if (!outcome)
        return false;

    printf("cterm is running at %s, in %s mode, from %s\n", instance.url,
           instance.is_team ? "team" : "personal", instance.home);
    if (!listen_is_loopback(instance.listen) && !g_str_has_prefix(instance.url, "https:"))
        fprintf(stderr, "Other machines can reach it, and nothing encrypts that traffic.\n");
    return setup_link_offer(error);
}

const CliCommand cli_up = {
    .name = "up",
    .summary = "Start every part in the background",
    .options =
        OPTIONS({ "listen", 0, 0, G_OPTION_ARG_STRING, &new_listen,
                  "Where to listen, from now on (at first " LISTEN_DEFAULT ")", "HOST:PORT" },
                { "url", 0, 0, G_OPTION_ARG_STRING, &new_url,
                  "The address that users open, from now on; '' forgets it", "URL" }),
    .run = up,
};

static bool down(G_GNUC_UNUSED const char *operand, GError **error)
{
    int lock = home_open(error) ? home_lock(error) : -1;
    if (lock < 0)
        return false;
    g_autoptr(json_t) outcome = g_file_test(supervisor_path(), G_FILE_TEST_EXISTS)
                                    ? job_submit((Job){ JOB_DOWN }, lock, error)
                                    : json_object();
    if (outcome)
        puts(field_bool(outcome, "was_running") ? "cterm has stopped" : "cterm was not running");
    return outcome != NULL;
}

const CliCommand cli_down = {
    .name = "down",
    .summary = "Stop every part, which ends all sessions",
    .run = down,
};

static bool restart(G_GNUC_UNUSED const char *operand, GError **error)
{
    int lock = home_open(error) ? lock_and_reload(error) : -1;
    bool has_changed = false;
    if (lock < 0 || !port_check(error) || !prefix_update(&has_changed, error))
        return false;
    Job job = { restarts_all ? JOB_RESTART_ALL : JOB_RESTART, resumes };
    g_autoptr(json_t) outcome = job_submit(job, lock, error);
    if (!outcome)
        return false;
    printf("cterm has restarted at %s\n", instance.url);
    if (resumes)
        printf("Sessions resumed: %d\n", (int)field_int(outcome, "resumed"));
    return true;
}

const CliCommand cli_restart = {
    .name = "restart",
    .summary = "Load this build and the settings; sessions keep running",
    .options = OPTIONS({ "all", 0, 0, G_OPTION_ARG_NONE, &restarts_all,
                         "Restart every part, which ends all sessions" },
                       { "resume", 0, 0, G_OPTION_ARG_NONE, &resumes,
                         "Then resume the sessions that were lost with the host" }),
    .run = restart,
};

static bool migrate_database(G_GNUC_UNUSED const char *operand, GError **error)
{
    const char *database = g_getenv("CTERM_DATABASE");
    if (!database)
        return fail(
            error, ERROR_INVALID,
            "Set CTERM_DATABASE to a connection string. `cterm up` migrates its own database");
    g_autofree char *source = prefix_source();
    g_autoptr(Db) db = db_new(database, NULL);
    return migrate(db, path_in(source, "share/schema"), error);
}

const CliCommand cli_migrate = {
    .name = "migrate",
    .summary = "Bring the database named by CTERM_DATABASE up to date",
    .run = migrate_database,
};
