#include "backend/conductor/conversation/logs.h"

#include "backend/conductor/conversation/text.h"

#include <string.h>

#define FOLLOWED_MAX 64

json_t *logs_followed(const Feed *feed)
{
    return state_part(feed->state, "logs");
}

static void entry_set(Feed *feed, const char *key, const char *name, const char *value)
{
    json_t *logs = logs_followed(feed);
    if (json_object_get(logs, key) || json_object_size(logs) < FOLLOWED_MAX)
        json_object_set_new(logs, key, json_pack("{s:s}", name, value));
}

void log_seek(Feed *feed, const char *key, const char *mark)
{
    if (!json_object_get(logs_followed(feed), key))
        entry_set(feed, key, "mark", mark);
}

void log_follow(Feed *feed, const char *key, const char *path)
{
    entry_set(feed, key, "path", path);
    feed_put(feed, (ItemChange){ key, .data = json_pack("{s:s}", "log", path) });
}

void log_close(Feed *feed, const char *key, bool is_kept)
{
    json_t *entry = json_object_get(logs_followed(feed), key);
    if (is_kept && field_str(entry, "path")) {
        json_object_set_new(entry, "closed", json_true());
        return;
    }
    if (field_str(entry, "path"))
        feed_put(feed, (ItemChange){ key, .data = json_pack("{s:n}", "log") });
    json_object_del(logs_followed(feed), key);
}

void log_show(Feed *feed, const char *key, const char *bytes, gsize length, bool is_whole)
{
    g_autofree char *text = text_from_output(bytes, length);
    const char *first_break = is_whole ? NULL : strchr(text, '\n');
    const char *shown = first_break && first_break[1] ? first_break + 1 : text;
    feed_put(feed, (ItemChange){ key, .data = json_pack("{s:s}", "output", shown) });
}
