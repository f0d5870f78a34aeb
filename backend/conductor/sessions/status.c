#include "backend/conductor/sessions/status.h"

#include "backend/conductor/conversation/calls.h"
#include "backend/conductor/conversation/turns.h"
#include "backend/conductor/sessions/asks.h"
#include "backend/conductor/sessions/follow.h"
#include "backend/conductor/sessions/terminal.h"

/* How long an input box must stand before it counts without the agent's greeting. */
#define UNGREETED_MS 3000
#define UNKNOWN_SCREEN_MS 5000
/* A dialog's own hook and the agent's report each trail the screen a little. */
#define DIALOG_MS 1000
#define RESTING_MS 2000
#define STALL_MS 10000

static gint64 since(const Session *session, gint64 ms)
{
    return session->feed.now_ms - ms;
}

static gint64 unheard_ms(const Session *session)
{
    return since(session, MAX(session->heard_ms, field_int(feed_run(&session->feed), "report_ms")));
}

static bool has_asks(const Session *session)
{
    return json_object_size(asks_open(&session->feed)) > 0;
}

void status_infer(Session *session)
{
    Feed *feed = &session->feed;
    json_t *run = feed_run(feed);
    bool has_waited = since(session, session->terminal.kind_ms) > UNGREETED_MS;
    if (session_is_busy(session)
        || (terminal_shows(session, SCREEN_INPUT) && (field_bool(run, "greeted") || has_waited)))
        json_object_set_new(run, "ready", json_true());

    /* The hook that ends a turn is lost if no conductor runs just then. */
    bool is_resting = field_bool(run, "resting") && unheard_ms(session) > RESTING_MS
                      && terminal_is_quiet(session, RESTING_MS / 2) && !has_asks(session);
    if (is_resting)
        json_object_del(run, "occupied");
    if ((is_resting || turn_end_is_overdue(feed)) && turn_is_busy(feed) && follow_is_idle(session))
        turn_abandon(feed);
}

bool status_is_stalled(const Session *session)
{
    return session_is_busy(session) && !has_asks(session)
           && !field_bool(feed_run(&session->feed), "waiting")
           && terminal_is_quiet(session, STALL_MS) && unheard_ms(session) > STALL_MS;
}

static char *attention_find(const Session *session)
{
    const char *name = session->agent->name;
    const char *topic = session->terminal.reading.topic;
    bool shows_dialog = terminal_shows(session, SCREEN_DIALOG);
    bool shows_other = terminal_shows(session, SCREEN_UNKNOWN);
    if (!session_is_ready(session)) {
        if (shows_dialog)
            return topic ? g_strdup(topic)
                         : g_strdup_printf("%s asks something before it starts", name);
        if (shows_other && since(session, session->terminal.kind_ms) > UNKNOWN_SCREEN_MS
            && field_int(session->terminal.screen, "offset") > 0
            && !field_bool(feed_run(&session->feed), "greeted"))
            return g_strdup_printf("%s has not started. Its terminal may say why", name);
        return NULL;
    }
    if (asks_are_stuck(session))
        return g_strdup("The answer could not be typed. Give it in the terminal");
    if (status_is_stalled(session))
        return g_strdup_printf("%s is not responding. Stop restarts it", name);
    if (field_bool(feed_run(&session->feed), "waiting") && !has_asks(session)
        && (shows_dialog || shows_other) && unheard_ms(session) > DIALOG_MS)
        return topic ? g_strdup(topic)
                     : g_strdup_printf("%s has a dialog open in the terminal", name);
    return NULL;
}

void status_report(Session *session)
{
    g_autofree char *attention = attention_find(session);
    const char *status = "idle";
    if (attention || has_asks(session))
        status = "needs_you";
    else if (!session_is_ready(session))
        status = "starting";
    else if (session_is_busy(session))
        status = "working";
    session_set(session, "status", status);
    session_set(session, "attention", attention);

    gint64 count = json_object_size(asks_open(&session->feed));
    if (count != field_int(session->row, "open_asks"))
        field_set_int(session->feed.patch, "open_asks", count);
}
