#include "backend/conductor/sessions/switching.h"

#include "backend/conductor/conversation/calls.h"
#include "backend/conductor/conversation/turns.h"
#include "backend/conductor/sessions/delivery.h"
#include "backend/conductor/sessions/terminal.h"

/* The end of background work is reported a moment before the turn that it starts. */
#define AFTER_WORK_MS 2000

static bool has_background_work(const Session *session)
{
    /* Between turns, the only open calls are those in the background. */
    if (json_object_size(json_object_get(session->feed.state, "calls")) > 0)
        return true;
    return field_bool(feed_run(&session->feed), "notified")
           && session->feed.now_ms < session->heard_ms + AFTER_WORK_MS;
}

/* What a restart would destroy. */
static const char *hold_find(const Session *session, bool force)
{
    if (session_is_busy(session) || json_object_size(asks_open(&session->feed)) > 0)
        return "turn";
    if (force || !session_is_ready(session) || delivery_is_typing(session))
        return NULL;
    if (has_background_work(session))
        return "background";
    bool is_in_use =
        field_bool(feed_run(&session->feed), "waiting")
        || (terminal_shows(session, SCREEN_INPUT) && *session->terminal.reading.input != '\0');
    return is_in_use ? "terminal" : NULL;
}

static void hold_report(Session *session, const char *hold)
{
    json_t *run = feed_run(&session->feed);
    if (g_strcmp0(field_str(run, "switch_hold"), hold) == 0)
        return;
    field_set_str(run, "switch_hold", hold);
    json_object_set_new(state_part(session->feed.patch, "stats"), "switch_hold",
                        hold ? json_string(hold) : json_null());
}

/* For the next start alone. A resume from the end has another `started_at`. */
static void handover_leave(Session *session)
{
    json_object_set_new(session->feed.state, "handover",
                        json_pack("{s:I, s:s, s:O*}", "starts",
                                  (json_int_t)field_int(session->row, "starts") + 1, "started_at",
                                  field_str(session->row, "started_at"), "grants",
                                  json_object_get(feed_run(&session->feed), "grants")));
}

void switching_take_over(Session *session)
{
    const json_t *handover = json_object_get(session->feed.state, "handover");
    json_t *grants = json_object_get(handover, "grants");
    if (grants && field_int(handover, "starts") == field_int(session->row, "starts")
        && field_is(handover, "started_at", field_str(session->row, "started_at")))
        json_object_set_new(feed_run(&session->feed), "grants", json_deep_copy(grants));
}

void switching_step(Session *session)
{
    const json_t *pending = json_object_get(session->row, "pending");
    bool is_wanted = json_is_object(pending) && !field_bool(session->row, "closing");
    if (is_wanted && !session_is_busy(session) && !terminal_is_current(session))
        return;
    const char *hold = is_wanted ? hold_find(session, field_bool(pending, "force")) : NULL;
    hold_report(session, hold);
    if (!is_wanted || hold || !session_is_ready(session) || delivery_is_typing(session)
        || turn_awaits_usage(&session->feed))
        return;

    handover_leave(session);
    json_object_set_new(session->feed.patch, "restart", json_true());
    json_object_set_new(session->row, "closing", json_true());
    session->wants_row = true;
}
