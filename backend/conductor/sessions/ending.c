#include "backend/conductor/sessions/ending.h"

#include "backend/conductor/conversation/calls.h"
#include "backend/conductor/conversation/text.h"
#include "backend/conductor/conversation/turns.h"
#include "backend/conductor/links/ptyd.h"
#include "backend/conductor/sessions/delivery.h"
#include "backend/conductor/sessions/follow.h"

#include <string.h>

#define END_REPEAT_MS 1000
/* A resume reads whatever is left, so a bridge that does not answer need not keep the session. */
#define LAST_READ_MS 8000
#define LAST_LINES 6
#define MESSAGE_CHARS 600

void ending_request(Session *session)
{
    if (!field_bool(session->row, "closing")
        || session->feed.now_ms < session->end_ms + END_REPEAT_MS)
        return;
    session->end_ms = session->feed.now_ms;
    ptyd_end(session->pty_id);
}

static const char *reason_find(const Session *session)
{
    const json_t *process = ptyd_process(session->pty_id);
    if (field_bool(session->row, "closing"))
        return "closed";
    if (!process)
        return "lost";
    bool is_clean = field_int_or(process, "exit_code", -1) == 0;
    return is_clean || !session->agent ? "exited" : "failed";
}

/* A program that exits by itself has usually said why. */
static char *failure_describe(const Session *session, const json_t *screen)
{
    const json_t *process = ptyd_process(session->pty_id);
    gint64 signal = field_int(process, "signal");
    if (signal)
        return g_strdup_printf("%s was ended by signal %ld (%s)", session->agent->name, signal,
                               g_strsignal(signal));

    g_auto(GStrv) lines = json_to_strv(json_object_get(screen, "lines"));
    char **first = lines + g_strv_length(lines);
    for (int kept = 0; first > lines && kept < LAST_LINES;)
        kept += **--first != '\0';
    g_autofree char *joined = g_strjoinv("\n", first);
    g_autofree char *said = text_line(joined, MESSAGE_CHARS);
    return g_strdup_printf("%s exited with code %ld%s%s", session->agent->name,
                           field_int(process, "exit_code"), *said ? ": " : "", said);
}

static void ending_set(Session *session, const json_t *screen)
{
    Feed *feed = &session->feed;
    const char *reason = reason_find(session);
    bool has_failed = strcmp(reason, "failed") == 0;
    g_autofree char *message = has_failed ? failure_describe(session, screen) : NULL;
    bool was_in_turn = session->agent && turn_is_busy(feed);
    if (session->agent) {
        delivery_end(session);
        turn_abandon(feed);
        calls_end(feed, true);
        if (was_in_turn)
            feed_notice(feed, "ended", "The session ended before this turn had finished");
    }
    session->ending =
        json_pack("{s:s, s:s*, s:b, s:b}", "reason", reason, "message", message, "in_turn",
                  was_in_turn, "never_ran", has_failed && !session_is_ready(session));
    session_touch(session);
}

static void on_last_screen(Message *reply, G_GNUC_UNUSED const GError *error, void *data)
{
    g_autoptr(Session) session = data;
    if (!session->is_dropped)
        ending_set(session, reply ? reply->json : NULL);
}

void ending_step(Session *session)
{
    if (session->exit_ms == 0) {
        session->exit_ms = session->feed.now_ms;
        follow_note_change(session, NULL);
    }
    if (session->is_ending)
        return;
    if (session->agent) {
        follow_step(session);
        if (!follow_is_idle(session) && session->feed.now_ms < session->exit_ms + LAST_READ_MS)
            return;
    }
    session->is_ending = true;
    engine_call("screen", json_pack("{s:s}", "pty", session->pty_id), on_last_screen,
                session_ref(session));
}
