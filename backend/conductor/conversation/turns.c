#include "backend/conductor/conversation/turns.h"

#include "backend/conductor/conversation/calls.h"
#include "backend/conductor/conversation/text.h"

/* Records follow their hooks by about a tenth of a second. */
#define END_GRACE_MS 800
#define USAGE_WAIT_MS 700

static json_t *turn_state(const Feed *feed)
{
    return state_part(feed->state, "turn");
}

static gint64 record_ms(const Feed *feed)
{
    return time_parse(feed->at, feed->now_ms);
}

gint64 turn_number(const Feed *feed, bool is_early)
{
    const json_t *turn = turn_state(feed);
    return field_int(turn, "number") + (is_early && field_str(turn, "early"));
}

bool turn_is_open(const Feed *feed)
{
    return field_bool(turn_state(feed), "open");
}

bool turn_is_busy(const Feed *feed)
{
    return turn_is_open(feed) || field_str(turn_state(feed), "early");
}

bool turn_is_current(const Feed *feed, const char *key)
{
    return field_is(turn_state(feed), "key", key) || field_is(turn_state(feed), "early", key);
}

json_t *turn_notes(const Feed *feed)
{
    return state_part(turn_state(feed), "notes");
}

bool turn_has_begun(const Feed *feed, const char *key)
{
    return field_is(turn_state(feed), "key", key);
}

bool turn_has_ended(const Feed *feed, const char *key)
{
    const json_t *turn = turn_state(feed);
    return field_is(turn, "previous", key) || (field_is(turn, "key", key) && !turn_is_open(feed));
}

bool turn_announce(Feed *feed, const char *key)
{
    if (!key || turn_has_ended(feed, key))
        return false;
    if (!turn_is_current(feed, key))
        field_set_str(turn_state(feed), "early", key);
    return true;
}

static const char *unreported_outcome(const json_t *turn)
{
    return field_str_or(turn, "expected",
                        field_bool(turn, "answered") ? TURN_DONE : TURN_INTERRUPTED);
}

static void turn_close(Feed *feed, const char *outcome, const char *text, gint64 duration_ms,
                       bool keeps_early)
{
    json_t *turn = turn_state(feed);
    calls_end(feed, false);
    feed_op(feed, json_pack("{s:s, s:I, s:b}", "op", "turn", "turn",
                            (json_int_t)turn_number(feed, false), "keep", keeps_early));

    if (duration_ms <= 0)
        duration_ms = MAX(field_int(turn, "last_ms") - field_int(turn, "began_ms"), 0);
    g_autofree char *key = g_strconcat("end:", field_str(turn, "key"), NULL);
    json_t *data =
        json_pack("{s:s, s:I}", "outcome", outcome, "duration_ms", (json_int_t)duration_ms);
    feed_put(feed, (ItemChange){ key, PLACE_NEXT, "turn_end", text ? text : "", data });
    if (text && *text)
        feed_activity(feed, text);

    json_object_set_new(turn, "open", json_false());
    field_set_int(turn, "ended_ms", feed->now_ms);
    json_object_del(turn, "expected");
    json_object_del(turn, "expected_text");
    /* Notes may already be of the next turn, whose hooks run ahead. */
    if (!field_str(turn, "early"))
        json_object_del(turn, "notes");
}

void turn_begin(Feed *feed, const char *key)
{
    json_t *turn = turn_state(feed);
    if (field_is(turn, "key", key))
        return;
    if (turn_is_open(feed))
        turn_close(feed, unreported_outcome(turn), field_str(turn, "expected_text"), 0, false);

    field_set_str(turn, "previous", field_str(turn, "key"));
    field_set_str(turn, "key", key);
    if (field_is(turn, "early", field_str(turn, "key")))
        json_object_del(turn, "early");
    field_set_int(turn, "number", field_int(turn, "number") + 1);
    field_set_int(turn, "began_ms", record_ms(feed));
    json_object_set_new(turn, "open", json_true());
    json_object_set(turn, "cost_before", json_object_get(turn, "cost") ?: json_null());
    turn_note_answered(feed, false);
    feed_activity(feed, NULL);
}

void turn_note_answered(Feed *feed, bool is_answered)
{
    json_object_set_new(turn_state(feed), "answered", json_boolean(is_answered));
    field_set_int(turn_state(feed), "last_ms", record_ms(feed));
}

void turn_end(Feed *feed, const char *outcome, const char *text, gint64 duration_ms)
{
    if (!turn_is_open(feed))
        return;
    field_set_int(turn_state(feed), "last_ms", record_ms(feed));
    turn_close(feed, outcome, text, duration_ms, false);
}

void turn_expect_end(Feed *feed, const char *outcome, const char *text)
{
    json_t *turn = turn_state(feed);
    if (!turn_is_busy(feed) || field_str(turn, "expected"))
        return;
    field_set_str(turn, "expected", outcome ? outcome : unreported_outcome(turn));
    field_set_str(turn, "expected_text", text);
    field_set_int(turn, "expected_ms", feed->now_ms);
}

bool turn_end_is_overdue(const Feed *feed)
{
    const json_t *turn = turn_state(feed);
    return field_str(turn, "expected")
           && feed->now_ms > field_int(turn, "expected_ms") + END_GRACE_MS;
}

void turn_abandon(Feed *feed)
{
    json_t *turn = turn_state(feed);
    g_autofree char *early = g_strdup(field_str(turn, "early"));
    if (early)
        turn_begin(feed, early);
    if (turn_is_open(feed))
        turn_close(feed, unreported_outcome(turn), field_str(turn, "expected_text"), 0, true);
}

void turn_note_usage(Feed *feed, double total_cost, json_t *context_percent)
{
    json_t *turn = turn_state(feed);
    json_object_set_new(turn, "cost", json_real(total_cost));
    if (turn_is_busy(feed) || !json_object_get(turn, "ended_ms"))
        return;
    json_object_del(turn, "ended_ms");

    json_t *before = json_object_get(turn, "cost_before");
    json_t *data = json_pack("{s:O*}", "context_percent", context_percent);
    if (json_is_number(before) && total_cost > json_number_value(before))
        json_object_set_new(data, "cost_usd", json_real(total_cost - json_number_value(before)));
    g_autofree char *key = g_strconcat("end:", field_str(turn, "key"), NULL);
    feed_put(feed, (ItemChange){ key, .data = data });
}

bool turn_awaits_usage(const Feed *feed)
{
    return feed->now_ms < field_int(turn_state(feed), "ended_ms") + USAGE_WAIT_MS;
}
