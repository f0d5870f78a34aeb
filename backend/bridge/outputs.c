/* Finds the file that a running command writes to, by its process: agents do not say which it is.
 */
#include "backend/bridge/commands.h"
#include "ptyd/lib/plain_text.h"

#include <string.h>

/* The agent, perhaps a wrapper or a sandbox or two, and the shell. */
#define DEPTH_MAX 4
#define PROCESSES_MAX 500

typedef struct {
    const char *mark;
    GStrv except;
    int looked_at;
    char *found;
} Search;

static void process_check(Search *search, const char *pid)
{
    g_autofree char *output_link = g_build_filename("/proc", pid, "fd/1", NULL);
    g_autofree char *output = g_file_read_link(output_link, NULL);
    if (!output || !g_str_has_suffix(output, ".output")
        || g_strv_contains((const char **)search->except, output))
        return;

    g_autofree char *path = g_build_filename("/proc", pid, "cmdline", NULL);
    g_autofree char *bytes = NULL;
    gsize length;
    if (!g_file_get_contents(path, &bytes, &length, NULL))
        return;
    g_autofree char *command = g_utf8_make_valid(bytes, length);
    g_autofree char *essence = text_essence(command);
    if (strstr(essence, search->mark)) {
        g_free(search->found);
        search->found = g_steal_pointer(&output);
    }
}

/* Children are listed oldest first, so the newest match is the one that stays. */
static void children_search(Search *search, const char *pid, int depth)
{
    g_autofree char *tasks = g_build_filename("/proc", pid, "task", NULL);
    g_autoptr(GDir) threads = depth < DEPTH_MAX ? g_dir_open(tasks, 0, NULL) : NULL;
    for (const char *thread; threads && (thread = g_dir_read_name(threads));) {
        g_autofree char *path = g_build_filename(tasks, thread, "children", NULL);
        g_autofree char *list = NULL;
        if (!g_file_get_contents(path, &list, NULL, NULL))
            continue;
        g_auto(GStrv) children = g_strsplit(g_strstrip(list), " ", -1);
        for (char **child = children; *child && search->looked_at++ < PROCESSES_MAX; child++) {
            process_check(search, *child);
            children_search(search, *child, depth + 1);
        }
    }
}

static json_t *output_find(Call *call, G_GNUC_UNUSED GError **error)
{
    g_auto(GStrv) except = json_to_strv(json_object_get(call->args, "except"));
    g_autofree char *mark = text_essence(field_str(call->args, "mark"));
    g_autofree char *pid = g_strdup_printf("%ld", field_int(call->args, "pid"));
    Search search = { mark, except };
    children_search(&search, pid, 0);

    json_t *result = json_object();
    field_set_str(result, "path", search.found);
    g_free(search.found);
    return result;
}

const Command command_output_find = {
    "output_find",
    FIELDS(FIELD_INT("pid", 0, G_MAXINT), FIELD_TEXT("mark", 1, 1000),
           FIELD_PATH("except", .list_of = 100)),
    output_find,
};
