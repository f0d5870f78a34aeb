#include "backend/conductor/sessions/session.h"

#include "backend/conductor/conversation/turns.h"
#include "backend/conductor/host.h"
#include "backend/conductor/links/ptyd.h"
#include "backend/store/secrets.h"

static void (*step_schedule)(void);

Session *session_new(json_t *row)
{
    Session *session = g_rc_box_new0(Session);
    session->row = row;
    session->id = g_strdup(field_str(row, "id"));
    session->owner_id = g_strdup(field_str(row, "owner_id"));
    session->pty_id = g_strdup(field_str(row, "pty_id"));
    session->agent = agent_find(field_str(row, "kind"));
    session->saved_state = json_incref(json_object_get(row, "state"));
    feed_init(&session->feed, json_deep_copy(session->saved_state));
    session->feed.now_ms = session->loaded_ms = session->heard_ms = host_now_ms();

    g_autofree char *token = session_token(session);
    session->token_hash = token_hash(token);
    return session;
}

Session *session_ref(Session *session)
{
    return g_rc_box_acquire(session);
}

static void session_clear(void *data)
{
    Session *session = data;
    g_free(session->id);
    g_free(session->owner_id);
    g_free(session->pty_id);
    g_free(session->token_hash);
    json_decref(session->row);
    json_decref(session->saved_state);
    json_decref(session->ending);
    json_decref(session->spawn);
    json_decref(session->terminal.screen);
    g_free(session->terminal.reading.input);
    feed_clear(&session->feed);
}

void session_unref(Session *session)
{
    g_rc_box_release_full(session, session_clear);
}

void sessions_on_touch(void (*schedule)(void))
{
    step_schedule = schedule;
}

void session_touch(Session *session)
{
    session->feed.now_ms = host_now_ms();
    session->is_touched = true;
    step_schedule();
}

char *session_token(const Session *session)
{
    return token_derive("session", session->pty_id);
}

bool session_is_running(const Session *session)
{
    return field_bool(ptyd_process(session->pty_id), "running");
}

bool session_is_busy(const Session *session)
{
    return turn_is_busy(&session->feed) || field_bool(feed_run(&session->feed), "occupied");
}

bool session_is_ready(const Session *session)
{
    return field_bool(feed_run(&session->feed), "ready");
}

void session_set(Session *session, const char *column, const char *value)
{
    if (g_strcmp0(field_str(session->row, column), value) == 0)
        json_object_del(session->feed.patch, column);
    else
        json_object_set_new(session->feed.patch, column,
                            value ? json_text(value, -1) : json_null());
}
