#include "backend/bridge/folders.h"

#include "backend/bridge/commands.h"
#include "backend/bridge/job.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LISTED_MAX 5000

static char *path_expand(const char *path)
{
    if (strcmp(path, "~") == 0 || g_str_has_prefix(path, "~/"))
        return g_build_filename(g_get_home_dir(), path + 1, NULL);
    return g_canonicalize_filename(path, g_get_home_dir());
}

char *folder_resolve(const char *path, const char *field, GError **error)
{
    g_autofree char *absolute = path_expand(path);
    g_autofree char *real = realpath(absolute, NULL);
    if (!real && errno == ENOENT)
        return fail_field(error, field, "The folder %s does not exist", absolute);
    if (real && !g_file_test(real, G_FILE_TEST_IS_DIR))
        return fail_field(error, field, "%s is a file, not a folder", absolute);
    if (!real || access(real, R_OK | X_OK) < 0)
        return fail_field(error, field, "The account %s cannot open %s: %s", g_get_user_name(),
                          absolute, g_strerror(errno));
    if (!g_utf8_validate(real, -1, NULL))
        return fail_field(error, field, "%s leads to a name that is not UTF-8", absolute);
    return g_steal_pointer(&real);
}

static int name_compare(const void *left_entry, const void *right_entry)
{
    const char *left = *(const char *const *)left_entry, *right = *(const char *const *)right_entry;
    int hidden = (left[0] == '.') - (right[0] == '.');
    return hidden ? hidden : g_ascii_strcasecmp(left, right);
}

static bool entry_is_folder(DIR *dir, const struct dirent *entry)
{
    struct stat status;
    if (entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN)
        return entry->d_type == DT_DIR;
    return fstatat(dirfd(dir), entry->d_name, &status, 0) == 0 && S_ISDIR(status.st_mode);
}

static json_t *list(const json_t *args, GError **error)
{
    g_autofree char *path = folder_resolve(field_str(args, "path"), "path", error);
    if (!path)
        return NULL;
    DIR *dir = opendir(path);
    if (!dir)
        return fail_errno(error, errno, "Could not list %s", path);

    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (struct dirent *entry; (entry = readdir(dir));) {
        if (!g_strv_contains(CHOICES(".", ".."), entry->d_name) && entry_is_folder(dir, entry)
            && g_utf8_validate(entry->d_name, -1, NULL))
            g_ptr_array_add(names, g_strdup(entry->d_name));
    }
    closedir(dir);
    g_ptr_array_sort(names, name_compare);

    json_t *folders = json_array();
    for (guint index = 0; index < MIN(names->len, LISTED_MAX); index++)
        json_array_append_new(folders, json_string(names->pdata[index]));
    g_autofree char *parent = strcmp(path, "/") == 0 ? NULL : g_path_get_dirname(path);
    return json_pack("{s:s, s:s?, s:o, s:b}", "path", path, "parent", parent, "folders", folders,
                     "truncated", names->len > LISTED_MAX);
}

static json_t *make(const json_t *args, GError **error)
{
    g_autofree char *path = path_expand(field_str(args, "path"));
    if (g_mkdir_with_parents(path, 0777) < 0)
        return fail_field(error, "path", "Could not make %s: %s", path, g_strerror(errno));
    return list(args, error);
}

static json_t *check(const json_t *args, GError **error)
{
    g_autofree char *path = folder_resolve(field_str(args, "path"), "folder", error);
    return path ? json_pack("{s:s}", "path", path) : NULL;
}

static json_t *folder_list(Call *call, G_GNUC_UNUSED GError **error)
{
    return job_start(call, list);
}

static json_t *folder_make(Call *call, G_GNUC_UNUSED GError **error)
{
    return job_start(call, make);
}

static json_t *folder_check(Call *call, G_GNUC_UNUSED GError **error)
{
    return job_start(call, check);
}

const Command command_folder_list = { "folder_list", FIELDS(FIELD_PATH("path")), folder_list };
const Command command_folder_make = { "folder_make", FIELDS(FIELD_PATH("path")), folder_make };
const Command command_folder_check = { "folder_check", FIELDS(FIELD_PATH("path")), folder_check };
