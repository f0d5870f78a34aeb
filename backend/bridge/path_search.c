/* Fuzzy search of a folder's paths. Its index is kept for as long as someone is typing. */
#include "backend/bridge/commands.h"
#include "backend/bridge/folders.h"
#include "backend/bridge/job.h"
#include "backend/bridge/path_index.h"

#include <string.h>
#include <sys/stat.h>

#define MATCHES_MAX 50
#define QUERY_CHARS_MAX 300
#define KEPT_SECONDS 15
/* An older index is made again when a search begins or finds nothing, since files come and go. */
#define FRESH_US G_USEC_PER_SEC

typedef enum {
    FIT_NAME,
    FIT_NAME_START,
    FIT_PATH_START,
    FIT_IN_NAME,
    FIT_IN_PATH,
    FIT_NAME_LETTERS,
    FIT_PATH_LETTERS,
    FIT_NONE,
} Fit;

typedef struct {
    const IndexedPath *entry;
    Fit fit;
    int spread; /* bytes from the query's first letter to its last */
} Match;

static GMutex lock;
static char *kept_folder;
static PathIndex *kept;

/* Negative unless the text has the query's letters in order. A space stands for any gap. */
static int letters_spread(const char *text, const char *query)
{
    const char *first = NULL;
    for (const char *letter = query; *letter; letter = g_utf8_next_char(letter)) {
        if (*letter == ' ')
            continue;
        gsize length = g_utf8_next_char(letter) - letter;
        const char *found =
            length == 1 ? strchr(text, *letter) : memmem(text, strlen(text), letter, length);
        if (!found)
            return -1;
        first = first ?: found;
        text = found + length;
    }
    return first ? (int)(text - first) : 0;
}

static Match match_rate(const IndexedPath *entry, const char *query, gsize length)
{
    const char *name = entry->folded + entry->name_start;
    int spread = letters_spread(entry->folded, query);
    if (spread < 0)
        return (Match){ entry, FIT_NONE };
    if (length > 0 && strncmp(name, query, length) == 0)
        return (Match){ entry, strchr("./", name[length]) ? FIT_NAME : FIT_NAME_START };
    if (strncmp(entry->folded, query, length) == 0 && (length == 0 || strchr(query, '/')))
        return (Match){ entry, FIT_PATH_START };
    if (strstr(entry->folded, query))
        return (Match){ entry, strstr(name, query) ? FIT_IN_NAME : FIT_IN_PATH };
    int name_spread = letters_spread(name, query);
    return name_spread < 0 ? (Match){ entry, FIT_PATH_LETTERS, spread }
                           : (Match){ entry, FIT_NAME_LETTERS, name_spread };
}

static bool match_is_better(const Match *left, const Match *right)
{
    int order = (int)left->fit - (int)right->fit;
    order = order ?: left->spread - right->spread;
    order = order ?: left->entry->depth - right->entry->depth;
    order = order ?: left->entry->is_hidden - right->entry->is_hidden;
    return (order ?: strcmp(left->entry->folded, right->entry->folded)) < 0;
}

/* Fills `best` in order, and returns how many there are. */
static int matches_rank(const char *query, Match best[MATCHES_MAX])
{
    gsize length = strlen(query);
    int count = 0;
    for (guint index = 0; index < kept->paths->len; index++) {
        Match match = match_rate(&g_array_index(kept->paths, IndexedPath, index), query, length);
        if (match.fit == FIT_NONE
            || (count == MATCHES_MAX && !match_is_better(&match, &best[count - 1])))
            continue;
        int place = count < MATCHES_MAX ? count++ : count - 1;
        for (; place > 0 && match_is_better(&match, &best[place - 1]); place--)
            best[place] = best[place - 1];
        best[place] = match;
    }
    return count;
}

/* Git also lists files that have been deleted, and lists a submodule as a file. */
static json_t *matches_find(const char *query)
{
    Match best[MATCHES_MAX];
    int count = matches_rank(query, best);
    json_t *matches = json_array();
    for (int index = 0; index < count; index++) {
        const char *path = best[index].entry->path;
        g_autofree char *absolute = g_build_filename(kept_folder, path, NULL);
        struct stat status;
        if (stat(absolute, &status) < 0)
            continue;
        bool lacks_slash = S_ISDIR(status.st_mode) && !g_str_has_suffix(path, "/");
        json_array_append_new(matches, json_sprintf("%s%s", path, lacks_slash ? "/" : ""));
    }
    return matches;
}

static bool kept_is_older(gint64 microseconds)
{
    return g_get_monotonic_time() - kept->made_us >= microseconds;
}

static gboolean kept_expire(G_GNUC_UNUSED void *data)
{
    /* The main loop must not wait for a search. */
    if (!g_mutex_trylock(&lock))
        return G_SOURCE_CONTINUE;
    bool is_old = kept_is_older(KEPT_SECONDS * (gint64)G_USEC_PER_SEC);
    if (is_old) {
        g_clear_pointer(&kept, path_index_free);
        g_clear_pointer(&kept_folder, g_free);
    }
    g_mutex_unlock(&lock);
    return is_old ? G_SOURCE_REMOVE : G_SOURCE_CONTINUE;
}

static void kept_make(const char *folder)
{
    if (kept)
        path_index_free(kept);
    else
        g_timeout_add_seconds(1, kept_expire, NULL);
    g_free(kept_folder);
    kept_folder = g_strdup(folder);
    kept = path_index_new(folder);
}

static json_t *search(const json_t *args, GError **error)
{
    g_autofree char *folder = folder_resolve(field_str(args, "folder"), "folder", error);
    if (!folder)
        return NULL;
    const char *given = field_str(args, "query");
    g_autofree char *query = path_fold(g_str_has_prefix(given, "./") ? given + 2 : given);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!kept || strcmp(folder, kept_folder) != 0 || (!*query && kept_is_older(FRESH_US)))
        kept_make(folder);
    json_t *matches = matches_find(query);
    if (json_array_size(matches) == 0 && !kept->is_cut && kept_is_older(FRESH_US)) {
        json_decref(matches);
        kept_make(folder);
        matches = matches_find(query);
    }
    return json_pack("{s:o, s:b}", "paths", matches, "partial", kept->is_cut);
}

static json_t *path_search(Call *call, G_GNUC_UNUSED GError **error)
{
    return job_start(call, search);
}

const Command command_path_search = {
    "path_search",
    FIELDS(FIELD_PATH("folder"), FIELD_TEXT("query", 0, QUERY_CHARS_MAX)),
    path_search,
};
