#include "backend/conductor/sessions/save.h"

#include "backend/conductor/host.h"

/* Of all sessions, since a session with bytes to keep is touched and so in the next save. */
static GString *transcript_bytes;

void session_keep_transcript(Session *session, const char *conversation_id, gint64 start,
                             const char *bytes, gsize length)
{
    if (!transcript_bytes)
        transcript_bytes = g_string_new(NULL);
    feed_op(&session->feed,
            json_pack("{s:s, s:s, s:I, s:I, s:I}", "op", "transcript", "conversation",
                      conversation_id, "start", (json_int_t)start, "at",
                      (json_int_t)transcript_bytes->len, "length", (json_int_t)length));
    g_string_append_len(transcript_bytes, bytes, length);
    session_touch(session);
}

static bool state_has_changed(const Session *session)
{
    return !json_equal(session->feed.state, session->saved_state);
}

bool session_has_changes(const Session *session)
{
    return json_array_size(session->feed.ops) > 0 || json_object_size(session->feed.patch) > 0
           || session->ending || state_has_changed(session);
}

static json_t *save_new(const Session *session)
{
    const Feed *feed = &session->feed;
    return json_pack("{s:s, s:s, s:O*, s:O*, s:O*, s:O*}", "session", session->id, "pty_id",
                     session->pty_id, "ops", json_array_size(feed->ops) ? feed->ops : NULL, "state",
                     state_has_changed(session) ? feed->state : NULL, "patch",
                     json_object_size(feed->patch) ? feed->patch : NULL, "ending", session->ending);
}

static void session_note_saved(Session *session)
{
    json_object_update(session->row, session->feed.patch);
    json_object_clear(session->feed.patch);
    json_array_clear(session->feed.ops);
    json_decref(session->saved_state);
    session->saved_state = json_deep_copy(session->feed.state);
}

bool sessions_save(GPtrArray *sessions, GError **error)
{
    g_autoptr(GString) bytes = g_steal_pointer(&transcript_bytes);
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    g_autoptr(json_t) saves = json_array();
    for (guint index = 0; index < sessions->len; index++) {
        if (!session_has_changes(sessions->pdata[index]))
            continue;
        g_ptr_array_add(changed, sessions->pdata[index]);
        json_array_append_new(saves, save_new(sessions->pdata[index]));
    }
    if (changed->len == 0)
        return true;

    g_autofree char *text = json_to_string(saves);
    DbParam params[] = { { text },
                         { bytes && bytes->len ? bytes->str : NULL, bytes ? bytes->len : 0 } };
    g_autoptr(PGresult) result = db_query(host.db, "SELECT host.save($1, $2)", params, 2, error);
    if (!result)
        return false;
    bus_ring(host.bus, TOPIC_EVENTS);
    for (guint index = 0; index < changed->len; index++)
        session_note_saved(changed->pdata[index]);
    return true;
}
