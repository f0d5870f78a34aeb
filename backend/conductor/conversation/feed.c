#include "backend/conductor/conversation/feed.h"

#include "backend/conductor/conversation/text.h"
#include "backend/conductor/conversation/turns.h"
#include "ptyd/lib/uuid.h"

#include <string.h>

#define TEXT_BYTES_MAX (1024 * 1024)
/* What a page of items carries of each value. An ask is read before anyone unfolds it. */
#define SHOWN_BYTES 4000
#define ASK_SHOWN_BYTES 64000
#define WHOLE_BYTES (4 * 1024 * 1024)
#define ACTIVITY_CHARS 160
#define TITLE_CHARS 80

static const char *const PLACE_NAMES[] = {
    [PLACE_KEEP] = "keep",
    [PLACE_EARLY] = "early",
    [PLACE_NEXT] = "next",
};

void feed_init(Feed *feed, json_t *state)
{
    *feed = (Feed){
        .state = json_is_object(state) ? state : json_object(),
        .ops = json_array(),
        .patch = json_object(),
        .seen = json_array(),
    };
}

void feed_clear(Feed *feed)
{
    json_decref(feed->state);
    json_decref(feed->ops);
    json_decref(feed->patch);
    json_decref(feed->seen);
}

json_t *state_part(json_t *state, const char *name)
{
    if (!json_is_object(json_object_get(state, name)))
        json_object_set_new(state, name, json_object());
    return json_object_get(state, name);
}

json_t *feed_run(const Feed *feed)
{
    return state_part(feed->state, "run");
}

void feed_op(Feed *feed, json_t *op)
{
    json_array_append_new(feed->ops, op);
}

static void data_add(json_t *op, json_t *data, gssize shown_bytes)
{
    json_t *shown = state_part(op, "data");
    json_t *whole = state_part(op, "whole");
    const char *name;
    json_t *value;
    json_object_foreach(data, name, value) {
        json_t *cut = json_cut(value, shown_bytes);
        json_object_set_new(shown, name, cut);
        json_object_set_new(whole, name, cut == value ? json_null() : json_cut(value, WHOLE_BYTES));
    }
}

void feed_put(Feed *feed, ItemChange change)
{
    g_autoptr(json_t) data = change.data;
    if (!change.key)
        return;
    g_autofree char *at = time_text(feed->at ? time_parse(feed->at, feed->now_ms) : feed->now_ms);
    json_int_t turn = turn_number(feed, change.place == PLACE_EARLY);
    json_t *op = json_pack("{s:s, s:s, s:s, s:s*, s:I, s:s, s:s*, s:s*}", "op", "put", "key",
                           change.key, "place", PLACE_NAMES[change.place], "kind", change.kind,
                           "turn", turn, "at", at, "was", change.was, "parent", feed->parent);
    if (change.text) {
        g_autoptr(json_t) text = json_text(change.text, -1);
        json_object_set_new(op, "text", json_cut(text, TEXT_BYTES_MAX));
    }
    data_add(op, data, g_strcmp0(change.kind, "ask") == 0 ? ASK_SHOWN_BYTES : SHOWN_BYTES);
    feed_op(feed, op);
}

void feed_append(Feed *feed, const char *key, const char *text)
{
    feed_op(feed, json_pack("{s:s, s:s, s:s}", "op", "append", "key", key, "text", text));
}

void feed_notice(Feed *feed, const char *topic, const char *text)
{
    g_autofree char *key = uuid_new();
    feed_put(feed,
             (ItemChange){ key, PLACE_NEXT, "notice", text, json_pack("{s:s}", "topic", topic) });
}

void feed_activity(Feed *feed, const char *text)
{
    if (feed->parent)
        return;
    g_autofree char *line = text ? text_line(text, ACTIVITY_CHARS) : NULL;
    json_object_set_new(feed->patch, "activity", line ? json_string(line) : json_null());
}

void feed_mode(Feed *feed, const char *mode)
{
    if (field_is(feed_run(feed), "mode", mode))
        return;
    field_set_str(feed_run(feed), "mode", mode);
    field_set_str(feed->patch, "permission_mode", mode);
}

void feed_title(Feed *feed, const char *title, bool by_person)
{
    g_autofree char *line = text_line(title ? title : "", TITLE_CHARS);
    if (*line == '\0' || (!by_person && json_object_get(feed->patch, "named")))
        return;
    field_set_str(feed->patch, "name", line);
    if (by_person)
        json_object_set_new(feed->patch, "named", json_true());
}

void feed_prompt_seen(Feed *feed, const char *key, const char *text)
{
    json_array_append_new(feed->seen, json_pack("{s:s*, s:s}", "key", key, "text", text));
}
