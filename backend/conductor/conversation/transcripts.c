#include "backend/conductor/conversation/transcripts.h"

#define FOLLOWED_MAX 128

json_t *transcripts_followed(const Feed *feed)
{
    if (!json_object_get(feed->state, "transcripts"))
        json_object_set_new(feed->state, "transcripts", json_array());
    return json_object_get(feed->state, "transcripts");
}

json_t *transcripts_find(const Feed *feed, const char *key)
{
    size_t index;
    json_t *entry;
    json_array_foreach(transcripts_followed(feed), index, entry) {
        if (field_is(entry, "key", key))
            return entry;
    }
    return NULL;
}

json_t *transcripts_current(const Feed *feed)
{
    return transcripts_find(feed, field_str(feed->state, "conversation"));
}

static json_t *entry_ensure(Feed *feed, const char *key, const char *path)
{
    json_t *entry = transcripts_find(feed, key);
    if (!g_path_is_absolute(path))
        return NULL;
    if (!entry && json_array_size(transcripts_followed(feed)) < FOLLOWED_MAX) {
        entry = json_pack("{s:s}", "key", key);
        json_array_append_new(transcripts_followed(feed), entry);
    }
    field_set_str(entry, "path", path);
    json_object_del(entry, "done");
    return entry;
}

void transcripts_switch(Feed *feed, const char *key, const char *path)
{
    json_t *before = transcripts_current(feed);
    json_t *entry = entry_ensure(feed, key, path);
    if (!entry || entry == before)
        return;
    json_object_set_new(before, "done", json_true());
    field_set_str(feed->state, "conversation", key);
}

void transcripts_add_subagent(Feed *feed, const char *key, const char *path, const char *parent)
{
    field_set_str(entry_ensure(feed, key, path), "parent", parent);
}
