#include "backend/bridge/path_index.h"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define PATHS_MAX 300000
#define LISTING_BYTES_MAX (32 * 1024 * 1024)
#define LISTING_US (3 * (gint64)G_USEC_PER_SEC)

/* Outside a repository, these are listed but not entered. */
static const char *const UNWALKED[] = {
    ".git", ".hg", ".svn", ".cache", ".venv", "__pycache__", "node_modules", NULL,
};

char *path_fold(const char *path)
{
    if (g_str_is_ascii(path))
        return g_ascii_strdown(path, -1);
    g_autofree char *lower = g_utf8_casefold(path, -1);
    return g_utf8_normalize(lower, -1, G_NORMALIZE_NFC);
}

static void path_add(PathIndex *index, const char *path, gsize length)
{
    index->is_cut |= index->paths->len >= PATHS_MAX;
    if (index->paths->len >= PATHS_MAX || !g_utf8_validate_len(path, length, NULL))
        return;
    IndexedPath entry = { g_string_chunk_insert_len(index->strings, path, (gssize)length) };
    g_autofree char *folded = path_fold(entry.path);
    entry.folded = strcmp(folded, entry.path) == 0 ? entry.path
                                                   : g_string_chunk_insert(index->strings, folded);
    entry.is_hidden = folded[0] == '.';
    for (const char *slash = folded; (slash = strchr(slash, '/')) && slash[1]; slash++) {
        entry.name_start = (int)(slash + 1 - folded);
        entry.is_hidden |= slash[1] == '.';
        entry.depth++;
    }
    g_array_append_val(index->paths, entry);
}

/* False if it was cut short. */
static bool output_read(int fd, GString *output)
{
    gint64 deadline = g_get_monotonic_time() + LISTING_US;
    while (output->len < LISTING_BYTES_MAX) {
        int wait_ms = (int)((deadline - g_get_monotonic_time()) / 1000);
        if (wait_ms <= 0 || poll(&(struct pollfd){ fd, POLLIN }, 1, wait_ms) <= 0)
            return false;
        char piece[64 * 1024];
        ssize_t count = read(fd, piece, sizeof piece);
        if (count <= 0)
            return count == 0;
        g_string_append_len(output, piece, count);
    }
    return false;
}

/* Paths that each end in NUL. Empty outside a repository, and in a folder that one ignores. */
static GString *git_listing(PathIndex *index, const char *folder)
{
    /* A repository's own settings must not be able to run a program. */
    const char *argv[] = { "git",
                           "-c",
                           "core.fsmonitor=false",
                           "-c",
                           "core.hooksPath=/dev/null",
                           "ls-files",
                           "-z",
                           "--cached",
                           "--others",
                           "--exclude-standard",
                           NULL };
    GString *output = g_string_new(NULL);
    GPid pid;
    int fd;
    if (!g_spawn_async_with_pipes(folder, (char **)argv, NULL,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD
                                      | G_SPAWN_STDERR_TO_DEV_NULL,
                                  NULL, NULL, &pid, NULL, &fd, NULL, NULL))
        return output;
    index->is_cut = !output_read(fd, output);
    close(fd);
    kill(pid, SIGKILL);
    waitpid(pid, NULL, 0);
    return output;
}

/* Git names only files, and names one that is in conflict several times. */
static void listing_add(PathIndex *index, const GString *listing)
{
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *previous = "";
    const char *end = listing->str + listing->len;
    for (const char *path = listing->str; path + strlen(path) < end; path += strlen(path) + 1) {
        gsize length = strlen(path);
        for (const char *slash = path + length; (slash = memrchr(path, '/', slash - path));) {
            if (!g_hash_table_add(folders, g_strndup(path, slash - path)))
                break;
            path_add(index, path, slash + 1 - path);
        }
        if (strcmp(path, previous) != 0 && !g_str_has_suffix(path, "/"))
            path_add(index, path, length);
        previous = path;
    }
}

static void folder_add(PathIndex *index, const char *root, const char *relative, GQueue *unread)
{
    g_autofree char *absolute = g_build_filename(root, relative, NULL);
    DIR *dir = opendir(absolute);
    if (!dir)
        return;
    for (struct dirent *entry; !index->is_cut && (entry = readdir(dir));) {
        const char *name = entry->d_name;
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
            continue;
        struct stat status;
        bool is_folder = entry->d_type == DT_DIR
                         || (entry->d_type == DT_UNKNOWN
                             && fstatat(dirfd(dir), name, &status, AT_SYMLINK_NOFOLLOW) == 0
                             && S_ISDIR(status.st_mode));
        g_autofree char *path = g_strconcat(relative, name, is_folder ? "/" : "", NULL);
        path_add(index, path, strlen(path));
        if (is_folder && !g_strv_contains(UNWALKED, name))
            g_queue_push_tail(unread, g_steal_pointer(&path));
    }
    closedir(dir);
}

/* Level by level, so that a limit cuts off the deepest paths. */
static void tree_add(PathIndex *index, const char *root)
{
    gint64 deadline = g_get_monotonic_time() + LISTING_US;
    GQueue unread = G_QUEUE_INIT;
    index->is_cut = false;
    g_queue_push_tail(&unread, g_strdup(""));
    while (!index->is_cut && unread.length > 0) {
        g_autofree char *relative = g_queue_pop_head(&unread);
        folder_add(index, root, relative, &unread);
        index->is_cut |= g_get_monotonic_time() > deadline;
    }
    g_queue_clear_full(&unread, g_free);
}

PathIndex *path_index_new(const char *folder)
{
    PathIndex *index = g_new0(PathIndex, 1);
    index->paths = g_array_new(false, false, sizeof(IndexedPath));
    index->strings = g_string_chunk_new(256 * 1024);
    g_autoptr(GString) listing = git_listing(index, folder);
    if (listing->len > 0)
        listing_add(index, listing);
    else
        tree_add(index, folder);
    index->made_us = g_get_monotonic_time();
    return index;
}

void path_index_free(PathIndex *index)
{
    g_array_unref(index->paths);
    g_string_chunk_free(index->strings);
    g_free(index);
}
