/* Claude Code's memory: the files that it reported loading, and the notes that it keeps itself. */
#include "backend/bridge/claude_root.h"
#include "backend/bridge/commands.h"
#include "backend/bridge/job.h"
#include "backend/bridge/small_files.h"
#include "backend/conductor/agents/claude/project_name.h"

#include <sys/stat.h>
#include <unistd.h>

#define MEMORY_BYTES_MAX (256 * 1024)
#define FILES_MAX 1000

static char *notes_folder(const json_t *args)
{
    const char *config = field_str(args, "config");
    g_autofree char *settings_path = g_build_filename(config, "settings.json", NULL);
    g_autoptr(json_t) settings = small_file_json(settings_path);
    const char *chosen = field_str_or(settings, "autoMemoryDirectory", "");
    if (g_str_has_prefix(chosen, "~/"))
        return g_build_filename(g_get_home_dir(), chosen + 1, NULL);
    if (g_path_is_absolute(chosen))
        return g_strdup(chosen);
    g_autofree char *root = claude_project_root(field_str(args, "folder"));
    g_autofree char *project = claude_project_name(root);
    return g_build_filename(config, "projects", project, "memory", NULL);
}

/* Paths to scopes. */
static json_t *files_find(const json_t *args)
{
    json_t *files = json_object();
    json_object_update(files, json_object_get(args, "loaded"));
    g_autofree char *folder = notes_folder(args);
    g_autoptr(GDir) notes = g_dir_open(folder, 0, NULL);
    for (const char *name;
         notes && json_object_size(files) < FILES_MAX && (name = g_dir_read_name(notes));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, ".md"))
            field_set_str(files, path, "auto");
    }
    return files;
}

static json_t *list(const json_t *args, G_GNUC_UNUSED GError **error)
{
    g_autoptr(json_t) files = files_find(args);
    json_t *listed = json_array();
    const char *path;
    json_t *scope;
    json_object_foreach(files, path, scope) {
        struct stat status;
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
            json_array_append_new(listed, json_pack("{s:s, s:O, s:I, s:b}", "path", path, "scope",
                                                    scope, "size", (json_int_t)status.st_size,
                                                    "writable", access(path, W_OK) == 0));
    }
    return json_pack("{s:o}", "files", listed);
}

static const char *path_require(const json_t *args, GError **error)
{
    const char *path = field_str(args, "path");
    g_autoptr(json_t) files = files_find(args);
    if (!json_object_get(files, path))
        return fail(error, ERROR_NOT_FOUND, "%s is not one of the session's memory files", path);
    return path;
}

static json_t *text_describe(const char *path, const char *text)
{
    g_autofree char *version = small_file_version(text);
    return json_pack("{s:s, s:s, s:s}", "path", path, "text", text, "version", version);
}

static json_t *text_read(const json_t *args, GError **error)
{
    const char *path = path_require(args, error);
    g_autofree char *text = path ? small_file_read(path, MEMORY_BYTES_MAX, error) : NULL;
    return text ? text_describe(path, text) : NULL;
}

static json_t *text_write(const json_t *args, GError **error)
{
    const char *path = path_require(args, error);
    const char *text = field_str(args, "text");
    if (!path
        || !small_file_replace(path, text, field_str(args, "version"), MEMORY_BYTES_MAX, error))
        return NULL;
    return text_describe(path, text);
}

static json_t *memory_list(Call *call, G_GNUC_UNUSED GError **error)
{
    return job_start(call, list);
}

static json_t *memory_read(Call *call, G_GNUC_UNUSED GError **error)
{
    return job_start(call, text_read);
}

static json_t *memory_write(Call *call, G_GNUC_UNUSED GError **error)
{
    return job_start(call, text_write);
}

#define PLACE_FIELDS \
    FIELD_PATH("folder"), FIELD_PATH("config"), FIELD_OBJECT("loaded", .optional = true)

const Command command_claude_memory_list = {
    "claude_memory_list",
    FIELDS(PLACE_FIELDS),
    memory_list,
};

const Command command_claude_memory_read = {
    "claude_memory_read",
    FIELDS(PLACE_FIELDS, FIELD_PATH("path")),
    memory_read,
};

const Command command_claude_memory_write = {
    "claude_memory_write",
    FIELDS(PLACE_FIELDS, FIELD_PATH("path"), FIELD_TEXT("text", 0, MEMORY_BYTES_MAX),
           FIELD_TEXT("version", 1, 64)),
    memory_write,
};
