#include "backend/supervisor/postgres.h"

#include "backend/supervisor/files.h"
#include "backend/supervisor/instance.h"

#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>

#define DEBIAN_PROGRAMS "/usr/lib/postgresql/%s/bin/%s"

/* Only whoever ran `cterm up` may be the superuser. */
#define HBA "local cterm cterm peer map=cterm\nlocal all postgres peer map=cterm\n"
#define IDENT "cterm \"%1$s\" cterm\ncterm \"%2$s\" cterm\ncterm \"%2$s\" postgres\n"

#define BOOTSTRAP_SCRIPT "exec \"$0\" --single -D \"$1\" -c exit_on_error=on postgres < \"$2\""
#define BOOTSTRAP_SQL                       \
    "CREATE ROLE cterm LOGIN CREATEROLE;\n" \
    "CREATE DATABASE cterm OWNER cterm;\n"

/* Defaults of the cluster, so an operator can change them in its postgresql.auto.conf. */
static const char *const TUNING[] = {
    "shared_buffers = '32MB'",
    "jit = off",
    "max_connections = 100",
    /* Statements carry prompts and hashes of secrets. */
    "log_min_error_statement = panic",
    "log_error_verbosity = terse",
    "log_checkpoints = off",
    "max_logical_replication_workers = 0",
};

static const char *data_folder(void)
{
    return path_in(instance.home, "postgres");
}

/* Debian keeps each version's programs off PATH. A cluster needs the version that made it. */
static char *program_find(const char *name)
{
    g_autofree char *version = file_read_trimmed(path_in(data_folder(), "PG_VERSION"));
    g_autofree char *pattern =
        g_strdup_printf(DEBIAN_PROGRAMS, version ? version : "[1-9][0-9]", name);
    glob_t found = { 0 };
    char *path =
        g_strdup(glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathv[found.gl_pathc - 1] : name);
    globfree(&found);
    return path;
}

static bool cluster_initialise(const char *folder, GError **error)
{
    g_autofree char *path = program_find("initdb");
    g_autoptr(Program) initdb =
        program_new(path, "--pgdata", folder, "--username=postgres", "--auth=reject",
                    "--encoding=UTF8", "--locale=C.UTF-8", "--no-instructions", NULL);
    initdb->as_service = true;
    /* Spares initdb a search through every time zone. */
    program_set(initdb, "TZ", "UTC");
    return program_run(initdb, error);
}

static bool cluster_bootstrap(const char *folder, GError **error)
{
    g_autoptr(GString) sql = g_string_new(BOOTSTRAP_SQL);
    for (gsize index = 0; index < G_N_ELEMENTS(TUNING); index++)
        g_string_append_printf(sql, "ALTER SYSTEM SET %s;\n", TUNING[index]);
    const char *script = path_in(instance.run, "bootstrap.sql");
    g_autofree char *path = program_find("postgres");
    g_autoptr(Program) single =
        program_new("sh", "-c", BOOTSTRAP_SCRIPT, path, folder, script, NULL);
    single->as_service = true;
    return file_write(script, sql->str, 0644, error) && program_run(single, error);
}

bool postgres_prepare(uid_t service_uid, GError **error)
{
    if (g_file_test(data_folder(), G_FILE_TEST_EXISTS))
        return true;
    /* Made aside, so that an interrupted start leaves no half of a cluster. */
    const char *draft = path_in(instance.home, "postgres.new");
    if (!tree_remove(draft, error) || !folder_ensure(draft, 0700, service_uid, error)
        || !cluster_initialise("postgres.new", error) || !cluster_bootstrap("postgres.new", error))
        return false;
    return rename(draft, data_folder()) == 0
           || fail_errno(error, errno, "Could not make %s", data_folder());
}

Program *postgres_program(GError **error)
{
    const char *hba_file = path_in(instance.run, "pg_hba.conf");
    const char *ident_file = path_in(instance.run, "pg_ident.conf");
    g_autofree char *ident = g_strdup_printf(IDENT, instance.service_account, g_get_user_name());
    if (!file_write(hba_file, HBA, 0644, error) || !file_write(ident_file, ident, 0644, error))
        return NULL;

    g_autofree char *path = program_find("postgres");
    Program *postgres = program_new(path, "-D", data_folder(), "-k", instance.run_private,
                                    "--listen_addresses=", "--unix_socket_permissions=0700", NULL);
    program_add(postgres, "--hba_file=%s", hba_file);
    program_add(postgres, "--ident_file=%s", ident_file);
    postgres->as_service = true;
    return postgres;
}
