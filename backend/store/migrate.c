#include "backend/store/migrate.h"

#include <string.h>

#define LOCK_AND_PREPARE                                             \
    "BEGIN; SELECT pg_advisory_xact_lock(hashtext('cterm schema'));" \
    "CREATE TABLE IF NOT EXISTS schema_files (name text PRIMARY KEY, checksum text NOT NULL)"
#define CODE_ENTRY "code"

static int name_compare(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static GPtrArray *folder_list(const char *folder, GError **error)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, error);
    if (!dir)
        return NULL;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(dir));) {
        if (g_str_has_suffix(name, ".sql"))
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, name_compare);
    return names;
}

static bool file_append(GString *sql, const char *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        return false;
    g_string_append_printf(sql, "%s\n", text);
    return true;
}

static bool folder_append(GString *sql, const char *root, const char *name, GError **error)
{
    g_autofree char *folder = g_build_filename(root, name, NULL);
    g_autoptr(GPtrArray) names = folder_list(folder, error);
    for (guint index = 0; names && index < names->len; index++) {
        if (!file_append(sql, folder, names->pdata[index], error))
            return false;
    }
    return names != NULL;
}

static bool script_apply(Db *db, const char *name, const GString *sql, const char *checksum,
                         GError **error)
{
    if (!db_script(db, sql->str, error)) {
        g_prefix_error(error, "Could not apply %s: ", name);
        return false;
    }
    g_autoptr(PGresult) noted = db_query(db,
                                         "INSERT INTO schema_files VALUES ($1, $2)"
                                         " ON CONFLICT (name) DO UPDATE SET checksum = $2",
                                         (DbParam[]){ { name }, { checksum } }, 2, error);
    return noted != NULL;
}

static bool applied_check(json_t *applied, GPtrArray *known, GError **error)
{
    const char *name;
    json_t *checksum;
    json_object_foreach(applied, name, checksum) {
        if (strcmp(name, CODE_ENTRY) != 0
            && !g_ptr_array_find_with_equal_func(known, name, g_str_equal, NULL))
            return fail(error, ERROR_CONFLICT,
                        "The database has the migration %s from a newer cterm. Run that version",
                        name);
    }
    return true;
}

static bool tables_migrate(Db *db, const char *root, json_t *applied, GError **error)
{
    g_autofree char *folder = g_build_filename(root, "migrations", NULL);
    g_autoptr(GPtrArray) names = folder_list(folder, error);
    if (!names || !applied_check(applied, names, error))
        return false;

    for (guint index = 0; index < names->len; index++) {
        const char *name = names->pdata[index];
        if (json_object_get(applied, name))
            continue;
        g_autoptr(GString) sql = g_string_new(NULL);
        if (!file_append(sql, root, "reset.sql", error) || !file_append(sql, folder, name, error))
            return false;
        g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, sql->str, -1);
        if (!script_apply(db, name, sql, checksum, error))
            return false;
        json_object_del(applied, CODE_ENTRY);
    }
    return true;
}

static bool code_load(Db *db, const char *root, const json_t *applied, GError **error)
{
    g_autoptr(GString) sql = g_string_new(NULL);
    if (!file_append(sql, root, "reset.sql", error) || !folder_append(sql, root, "core", error)
        || !folder_append(sql, root, "features", error)
        || !file_append(sql, root, "grants.sql", error))
        return false;
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, sql->str, -1);
    return field_is(applied, CODE_ENTRY, checksum)
           || script_apply(db, CODE_ENTRY, sql, checksum, error);
}

static bool schema_apply(Db *db, const char *folder, GError **error)
{
    g_autoptr(PGresult) result =
        db_query(db, "SELECT json_object_agg(name, checksum) FROM schema_files", NULL, 0, error);
    g_autoptr(json_t) applied = result ? db_result_json(result, 0, error) : NULL;
    return applied && tables_migrate(db, folder, applied, error)
           && code_load(db, folder, applied, error);
}

bool migrate(Db *db, const char *folder, GError **error)
{
    if (db_script(db, LOCK_AND_PREPARE, error) && schema_apply(db, folder, error))
        return db_script(db, "COMMIT", error);
    db_script(db, "ROLLBACK", NULL);
    return false;
}
