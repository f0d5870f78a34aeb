#include "backend/conductor/conversation/streaming.h"

#include "backend/conductor/conversation/text.h"
#include "backend/conductor/conversation/turns.h"

#include <string.h>

#define START_CHARS 48
#define MESSAGES_KEPT 8
/* Each piece rewrites the row. The rest of a longer answer comes with the transcript. */
#define STREAMED_BYTES_MAX (128 * 1024)
/* More than hooks ever overtake each other: a piece was lost, and the transcript will bring it. */
#define WAITING_PIECES_MAX 32

static json_t *messages_get(const Feed *feed)
{
    json_t *notes = turn_notes(feed);
    if (!json_object_get(notes, "messages"))
        json_object_set_new(notes, "messages", json_array());
    return json_object_get(notes, "messages");
}

static json_t *message_add(const Feed *feed, json_t *message)
{
    json_t *messages = messages_get(feed);
    if (json_array_size(messages) >= MESSAGES_KEPT)
        json_array_remove(messages, 0);
    json_array_append_new(messages, message);
    return message;
}

static char *start_of(const char *text)
{
    char *start = text_line(text, START_CHARS);
    if (g_str_has_suffix(start, "…"))
        start[strlen(start) - strlen("…")] = '\0';
    return start;
}

/* The oldest message that starts alike and still lacks its other half, `missing`. */
static json_t *message_match(const Feed *feed, const char *start, const char *missing)
{
    size_t index;
    json_t *message;
    json_array_foreach(messages_get(feed), index, message) {
        const char *known = field_str(message, "start");
        if (known && !json_object_get(message, missing)
            && (g_str_has_prefix(known, start) || g_str_has_prefix(start, known)))
            return message;
    }
    return NULL;
}

static json_t *message_find(const Feed *feed, const char *key)
{
    size_t index;
    json_t *message;
    json_array_foreach(messages_get(feed), index, message) {
        if (field_is(message, "key", key))
            return message;
    }
    return message_add(feed, json_pack("{s:s}", "key", key));
}

static void message_begin(Feed *feed, json_t *message, const char *text)
{
    const char *key = field_str(message, "key");
    g_autofree char *start = start_of(text);
    json_t *recorded = message_match(feed, start, "key");
    if (recorded) {
        json_object_del(recorded, "start");
        json_object_set_new(message, "confirmed", json_true());
        return;
    }
    field_set_str(message, "start", start);
    feed_put(feed, (ItemChange){ key, PLACE_EARLY, "answer", text,
                                 json_pack("{s:b}", "streaming", true) });
}

void streaming_add(Feed *feed, const char *message_id, gint64 index, const char *text)
{
    g_autofree char *key = g_strconcat("message:", message_id, NULL);
    json_t *message = message_find(feed, key);
    json_t *waiting = state_part(message, "waiting");
    field_set_int(message, "bytes", field_int(message, "bytes") + strlen(text));
    if (field_int(message, "bytes") > STREAMED_BYTES_MAX || index < field_int(message, "next")
        || json_object_size(waiting) >= WAITING_PIECES_MAX)
        return;

    char name[24];
    g_snprintf(name, sizeof name, "%ld", index);
    field_set_str(waiting, name, text);
    for (gint64 next = field_int(message, "next"); !field_bool(message, "confirmed"); next++) {
        g_snprintf(name, sizeof name, "%ld", next);
        const char *piece = field_str(waiting, name);
        if (!piece)
            return;
        if (field_str(message, "start"))
            feed_append(feed, key, piece);
        else if (piece[strspn(piece, " \t\r\n")])
            message_begin(feed, message, piece);
        json_object_del(waiting, name);
        field_set_int(message, "next", next + 1);
    }
    json_object_clear(waiting);
}

void streaming_confirm(Feed *feed, const char *key, const char *text)
{
    json_t *streamed = NULL;
    if (!feed->parent) {
        g_autofree char *start = start_of(text);
        streamed = message_match(feed, start, "confirmed");
        json_t *message = streamed ?: message_add(feed, json_pack("{s:s}", "start", start));
        json_object_set_new(message, "confirmed", json_true());
    }
    feed_put(feed, (ItemChange){ key, PLACE_NEXT, "answer", text, json_pack("{s:n}", "streaming"),
                                 .was = field_str(streamed, "key") });
}
