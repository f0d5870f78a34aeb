#include "backend/bridge/watch.h"

#include "backend/bridge/commands.h"

#include <glib-unix.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#define RETRY_MS 100
#define EVENTS (IN_MODIFY | IN_CREATE | IN_MOVED_TO | IN_DELETE | IN_ONLYDIR)
#define UNWATCHED (-1)

static Channel *channel;
static int inotify_fd;
/* A file's path to the watch on its folder, since the file may not exist yet or be replaced. */
static GHashTable *watches;
static guint retry_timer;

static void change_send(const char *path)
{
    channel_call(channel, "changed", json_pack("{s:s}", "path", path), NULL, NULL);
}

/* Keeps its timer for as long as some file lacks its folder. */
static gboolean watches_retry(G_GNUC_UNUSED void *data)
{
    bool is_waiting = false;
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, watches);
    for (void *path, *watch; g_hash_table_iter_next(&entries, &path, &watch);) {
        if (GPOINTER_TO_INT(watch) != UNWATCHED)
            continue;
        g_autofree char *folder = g_path_get_dirname(path);
        int added = inotify_add_watch(inotify_fd, folder, EVENTS);
        g_hash_table_iter_replace(&entries, GINT_TO_POINTER(added));
        is_waiting |= added == UNWATCHED;
        if (added != UNWATCHED)
            change_send(path);
    }
    if (!is_waiting)
        g_clear_handle_id(&retry_timer, g_source_remove);
    else if (!retry_timer)
        retry_timer = g_timeout_add(RETRY_MS, watches_retry, NULL);
    return G_SOURCE_CONTINUE;
}

static void event_match(const struct inotify_event *event, GHashTable *changed)
{
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, watches);
    for (void *path, *watch; g_hash_table_iter_next(&entries, &path, &watch);) {
        if (GPOINTER_TO_INT(watch) != event->wd)
            continue;
        if (event->mask & IN_IGNORED)
            g_hash_table_iter_replace(&entries, GINT_TO_POINTER(UNWATCHED));
        else if (event->len > 0 && strcmp(strrchr(path, '/') + 1, event->name) == 0)
            g_hash_table_add(changed, path);
    }
}

static gboolean on_events(int fd, G_GNUC_UNUSED GIOCondition condition, G_GNUC_UNUSED void *data)
{
    _Alignas(struct inotify_event) char bytes[16 * 1024];
    g_autoptr(GHashTable) changed = g_hash_table_new(NULL, NULL);
    ssize_t length = read(fd, bytes, sizeof bytes);
    for (ssize_t at = 0; at < length;) {
        const struct inotify_event *event = (const struct inotify_event *)(bytes + at);
        event_match(event, changed);
        at += sizeof *event + event->len;
    }

    GHashTableIter paths;
    g_hash_table_iter_init(&paths, changed);
    for (void *path; g_hash_table_iter_next(&paths, &path, NULL);)
        change_send(path);
    watches_retry(NULL);
    return G_SOURCE_CONTINUE;
}

void watches_init(Channel *conductor)
{
    channel = conductor;
    watches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    inotify_fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (inotify_fd >= 0)
        g_unix_fd_add(inotify_fd, G_IO_IN, on_events, NULL);
}

static json_t *watch(Call *call, GError **error)
{
    const char *path = field_str(call->args, "path");
    if (!g_path_is_absolute(path))
        return fail_field(error, "path", "path must be absolute");
    if (!g_hash_table_contains(watches, path)) {
        g_hash_table_insert(watches, g_strdup(path), GINT_TO_POINTER(UNWATCHED));
        watches_retry(NULL);
    }
    return json_object();
}

static gboolean watch_equals(G_GNUC_UNUSED void *path, void *value, void *wanted)
{
    return value == wanted;
}

static json_t *unwatch(Call *call, G_GNUC_UNUSED GError **error)
{
    const char *path = field_str(call->args, "path");
    void *removed = g_hash_table_lookup(watches, path);
    if (g_hash_table_remove(watches, path) && !g_hash_table_find(watches, watch_equals, removed))
        inotify_rm_watch(inotify_fd, GPOINTER_TO_INT(removed));
    return json_object();
}

const Command command_watch = { "watch", FIELDS(FIELD_PATH("path")), watch };
const Command command_unwatch = { "unwatch", FIELDS(FIELD_PATH("path")), unwatch };
