#include "backend/conductor/sessions/terminal.h"

#include "backend/conductor/conversation/calls.h"
#include "backend/conductor/host.h"
#include "backend/conductor/links/ptyd.h"
#include "ptyd/lib/terminal_limits.h"

#include <string.h>

/* A turn redraws all the time, and only a dialog in it is of interest. */
static bool screen_matters(const Session *session)
{
    return !session_is_busy(session) || json_object_size(asks_open(&session->feed)) > 0
           || field_bool(feed_run(&session->feed), "waiting");
}

void terminal_note_change(Session *session)
{
    session->terminal.is_stale = true;
    session->terminal.changed_ms = host_now_ms();
    if (screen_matters(session))
        session_touch(session);
}

static void on_screen(Message *reply, G_GNUC_UNUSED const GError *error, void *data)
{
    g_autoptr(Session) session = data;
    Terminal *terminal = &session->terminal;
    terminal->is_asking = false;
    terminal->is_stale |= !reply;
    if (!reply || session->is_dropped)
        return;

    ScreenReading reading = session->agent->screen_read(reply->json);
    if (!terminal->screen || reading.kind != terminal->reading.kind)
        terminal->kind_ms = host_now_ms();
    g_free(terminal->reading.input);
    terminal->reading = reading;
    json_decref(terminal->screen);
    terminal->screen = json_incref(reply->json);
    session_touch(session);
}

void terminal_step(Session *session)
{
    Terminal *terminal = &session->terminal;
    if (terminal->generation != ptyd_generation()) {
        terminal->generation = ptyd_generation();
        terminal->is_stale = true;
        terminal->changed_ms = session->feed.now_ms;
        engine_call("observe", json_pack("{s:s}", "pty", session->pty_id), NULL, NULL);
    }
    /* Between turns, no hook tells of a mode that was chosen in the terminal. */
    if (terminal_is_current(session) && terminal->reading.mode && !session_is_busy(session))
        feed_mode(&session->feed, terminal->reading.mode);
    if (!terminal->is_stale || terminal->is_asking)
        return;
    if (!screen_matters(session)) {
        g_clear_pointer(&terminal->screen, json_decref);
        return;
    }
    terminal->is_stale = false;
    terminal->is_asking = true;
    engine_call("screen", json_pack("{s:s}", "pty", session->pty_id), on_screen,
                session_ref(session));
}

bool terminal_is_current(const Session *session)
{
    const Terminal *terminal = &session->terminal;
    return terminal->screen && !terminal->is_stale && !terminal->is_asking;
}

bool terminal_shows(const Session *session, ScreenKind kind)
{
    return session->terminal.screen && session->terminal.reading.kind == kind;
}

bool terminal_is_quiet(const Session *session, gint64 ms)
{
    return session->feed.now_ms >= session->terminal.changed_ms + ms;
}

void terminal_write(Session *session, const char *keys, const char *once)
{
    for (const char *rest = keys; *rest;) {
        gsize length = strnlen(rest, KEYS_CHARS_MAX);
        while ((rest[length] & 0xC0) == 0x80)
            length--;
        engine_call("write",
                    json_pack("{s:s, s:s%, s:s*}", "pty", session->pty_id, "text", rest, length,
                              "once", rest == keys ? once : NULL),
                    NULL, NULL);
        rest += length;
    }
}
