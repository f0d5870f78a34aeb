#include "backend/worker/routes/routes.h"
#include "backend/worker/sql.h"
#include "backend/worker/streams/stream.h"

#define SUBSCRIPTIONS_MAX 100
#define EVENT_ID_MAX 9007199254740991

/* Events spell ids in lower case. */
static void subscriptions_normalise(json_t *ids)
{
    size_t index;
    json_t *id;
    json_array_foreach(ids, index, id) {
        g_autofree char *lower = g_ascii_strdown(json_string_value(id), -1);
        json_string_set(id, lower);
    }
}

static bool events_open(Request *req, GError **error)
{
    /* The header wins: a browser that reconnects sends it along with the old query. */
    const char *header = request_param(req, "HTTP_LAST_EVENT_ID");
    gint64 cursor = field_int_or(req->args, "last_event_id", -1);
    if (header && !g_ascii_string_to_signed(header, 10, 0, EVENT_ID_MAX, &cursor, NULL))
        return fail_field(error, "Last-Event-ID", "Last-Event-ID must be the id of an event");

    subscriptions_normalise(json_object_get(req->args, "session_id"));
    g_autoptr(json_t) identity = sql_read(req, "api.stream_open", req->args, error);
    if (!identity)
        return false;
    return stream_open(req, identity, cursor < 0 ? field_int(identity, "last_id") : cursor, error);
}

const Route event_routes[] = {
    { .method = HTTP_GET,
      .path = "/events",
      .summary = "Follow changes as server-sent events",
      .access = ACCESS_ANY_CALLER,
      .query = FIELDS(FIELD_UUID("session_id", .optional = true, .list_of = SUBSCRIPTIONS_MAX),
                      FIELD_INT("last_event_id", 0, EVENT_ID_MAX, .optional = true),
                      FIELD_UUID("stream", .optional = true,
                                 .doc = "Names the stream, so that terminals can attach to it")),
      .media = "text/event-stream",
      .handler = events_open },
    { 0 },
};
