#include "backend/conductor/sessions/delivery.h"

#include "backend/conductor/conversation/calls.h"
#include "backend/conductor/conversation/text.h"
#include "backend/conductor/conversation/turns.h"
#include "backend/conductor/host.h"
#include "backend/conductor/links/ptyd.h"
#include "backend/conductor/sessions/follow.h"
#include "backend/conductor/sessions/status.h"
#include "backend/conductor/sessions/terminal.h"

#include <string.h>

/* Long enough for a prompt that was sent just before a crash to reach the transcript. */
#define LOOK_MS 2000
#define SETTLE_MS 1500
#define COMMAND_MS 400
#define RECEIPT_MS 15000
#define ENTERS_MAX 3
#define PUT_BACK_MS 5000
/* A second Escape soon after the first opens the agent's rewind menu. */
#define STOP_PAUSE_MS 1500
#define TAIL_CHARS 24

typedef enum {
    PHASE_NONE,
    PHASE_UNSURE, /* an earlier conductor or engine may have typed some or all of it */
    PHASE_PASTED,
    PHASE_ENTERED,
} Phase;

struct Delivery {
    Phase phase;
    char *id, *text; /* of the prompt under way, or else of the last one */
    char *essence;
    char *stored_hash; /* of its text as the row has it */
    bool has_failed;
    guint generation;
    gint64 acted_ms;
    int enters;
    gint64 stopped_ms;
    bool awaits_put_back;
    bool is_clearing; /* the box holds text of ours that has to go first */
};

static void prompt_adopt(Session *session, const json_t *prompt)
{
    Delivery *delivery = session->delivery;
    g_free(delivery->id);
    g_free(delivery->text);
    g_free(delivery->essence);
    g_free(delivery->stored_hash);
    delivery->id = g_strdup(field_str(prompt, "id"));
    delivery->text = session->agent->prompt_prepare(field_str(prompt, "text"),
                                                    json_object_get(prompt, "attachments"),
                                                    field_bool(prompt, "plain"));
    delivery->essence = text_essence(delivery->text);
    delivery->stored_hash =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, field_str(prompt, "text"), -1);
    delivery->has_failed = false;
    delivery->awaits_put_back = false;
    delivery->stopped_ms = 0;
}

static void phase_enter(Session *session, Phase phase, const char *keys)
{
    session->delivery->phase = phase;
    session->delivery->acted_ms = session->feed.now_ms;
    session->delivery->generation = ptyd_generation();
    if (keys)
        terminal_write(session, keys, NULL);
}

void delivery_init(Session *session)
{
    session->delivery = g_new0(Delivery, 1);
    const json_t *sending = json_object_get(session->row, "sending");
    if (json_is_object(sending) && session->agent) {
        prompt_adopt(session, sending);
        phase_enter(session, PHASE_UNSURE, NULL);
    }
}

void delivery_free(Session *session)
{
    g_free(session->delivery->id);
    g_free(session->delivery->text);
    g_free(session->delivery->essence);
    g_free(session->delivery->stored_hash);
    g_clear_pointer(&session->delivery, g_free);
}

static char *text_fingerprint(const char *text)
{
    g_autofree char *essence = text_essence(text);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, essence, -1);
}

static void prompt_report(Session *session, const char *item_key, const char *problem)
{
    feed_op(&session->feed, json_pack("{s:s, s:s, s:s*, s:s*}", "op", "prompt", "id",
                                      session->delivery->id, "key", item_key, "error", problem));
    session->delivery->has_failed = problem != NULL;
    json_object_del(session->feed.state, "unlinked");
}

/* Its row may have been edited, retried or cancelled since, which the hash lets SQL check. */
static void prompt_link_late(Session *session, const json_t *unlinked, const char *item_key)
{
    feed_op(&session->feed,
            json_pack("{s:s, s:s, s:s*, s:s}", "op", "prompt", "id", field_str(unlinked, "id"),
                      "key", item_key, "late_for", field_str(unlinked, "hash")));
    json_object_del(session->feed.state, "unlinked");
}

/* With a `problem`, it failed. */
static void prompt_settle(Session *session, const char *item_key, const char *problem)
{
    Delivery *delivery = session->delivery;
    prompt_report(session, item_key, problem);
    /* Its item may still come: a command is only recorded once it has run. */
    if (!item_key) {
        g_autofree char *fingerprint = text_fingerprint(delivery->text);
        json_object_set_new(session->feed.state, "unlinked",
                            json_pack("{s:s, s:s, s:s}", "id", delivery->id, "fingerprint",
                                      fingerprint, "hash", delivery->stored_hash));
    }
    phase_enter(session, PHASE_NONE, NULL);
    session->wants_row = true;
}

static void receipt_take(Session *session, const char *item_key, const char *text)
{
    Delivery *delivery = session->delivery;
    g_autoptr(json_t) unlinked = json_incref(json_object_get(session->feed.state, "unlinked"));
    if (delivery->phase == PHASE_NONE && !unlinked)
        return;
    g_autofree char *seen = text_fingerprint(text);
    g_autofree char *sent = delivery->phase == PHASE_NONE ? NULL : text_fingerprint(delivery->text);
    bool is_sent = g_strcmp0(seen, sent) == 0;
    /* After our own Enter on our own text, whatever the agent makes of it is the prompt. */
    bool is_entered =
        delivery->phase == PHASE_ENTERED && !session->agent->prompt_is_command(delivery->text);
    if (!is_sent && field_is(unlinked, "fingerprint", seen))
        prompt_link_late(session, unlinked, item_key);
    else if (is_sent || is_entered)
        prompt_settle(session, item_key, NULL);
}

void delivery_take_receipts(Session *session)
{
    size_t index;
    json_t *seen;
    json_array_foreach(session->feed.seen, index, seen)
        receipt_take(session, field_str(seen, "key"), field_str(seen, "text"));
    json_array_clear(session->feed.seen);
}

static bool box_is_empty(const Session *session)
{
    return terminal_shows(session, SCREEN_INPUT) && *session->terminal.reading.input == '\0';
}

static bool box_has_text(const Session *session)
{
    return terminal_shows(session, SCREEN_INPUT) && !box_is_empty(session);
}

/* A long text scrolls in the box, so only how the box ends can be compared. */
static bool box_holds_prompt(const Session *session, bool is_whole)
{
    if (!box_has_text(session))
        return false;
    g_autofree char *shown = text_essence(session->terminal.reading.input);
    const char *wanted = session->delivery->essence;
    const char *tail =
        g_utf8_offset_to_pointer(shown, MAX(g_utf8_strlen(shown, -1) - TAIL_CHARS, 0));
    if (*tail == '\0')
        return *wanted == '\0';
    return is_whole ? g_str_has_suffix(wanted, tail) : strstr(wanted, tail) != NULL;
}

static void box_clear(Session *session, Phase next)
{
    session->delivery->is_clearing = true;
    phase_enter(session, next, session->agent->clear_keys);
}

static void prompt_paste(Session *session)
{
    g_autofree char *keys = session->agent->prompt_keys(session->delivery->text);
    session->delivery->enters = 0;
    phase_enter(session, PHASE_PASTED, keys);
}

static bool agent_is_free(const Session *session)
{
    return session_is_ready(session) && !session_is_busy(session)
           && json_object_size(asks_open(&session->feed)) == 0
           && !field_bool(session->row, "closing");
}

/* The screen has answered what was typed last, and has then stood still. */
static bool screen_has_settled(const Session *session, gint64 ms)
{
    return session->terminal.changed_ms >= session->delivery->acted_ms
           && terminal_is_quiet(session, ms);
}

static void clearing_step(Session *session)
{
    Delivery *delivery = session->delivery;
    if (!box_has_text(session) || session->feed.now_ms > delivery->acted_ms + RECEIPT_MS)
        delivery->is_clearing = false;
    else if (screen_has_settled(session, 0))
        box_clear(session, delivery->phase);
}

static void prompt_take(Session *session)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) prompt =
        host_sql("prompt_take", json_pack("{s:s}", "session", session->id), &error);
    if (json_is_null(prompt))
        json_object_del(session->row, "has_prompts");
    if (!json_is_object(prompt))
        return;
    bus_ring(host.bus, TOPIC_EVENTS);
    prompt_adopt(session, prompt);
    prompt_paste(session);
}

static void none_step(Session *session)
{
    Delivery *delivery = session->delivery;
    if (!agent_is_free(session))
        return;
    delivery->awaits_put_back &= session->feed.now_ms < delivery->stopped_ms + PUT_BACK_MS;
    if (delivery->awaits_put_back && box_holds_prompt(session, true)) {
        delivery->awaits_put_back = false;
        g_autofree char *why = g_strdup_printf("Stopped before %s answered", session->agent->name);
        prompt_report(session, NULL, why);
        box_clear(session, PHASE_NONE);
    } else if (field_bool(session->row, "has_prompts") && !session->wants_row
               && box_is_empty(session) && !turn_awaits_usage(&session->feed)) {
        prompt_take(session);
    }
}

static void unsure_step(Session *session)
{
    if (!agent_is_free(session) || !follow_is_idle(session)
        || session->feed.now_ms < session->delivery->acted_ms + LOOK_MS
        || !terminal_is_quiet(session, COMMAND_MS))
        return;
    if (box_holds_prompt(session, false))
        box_clear(session, PHASE_UNSURE);
    else if (box_is_empty(session))
        prompt_paste(session);
}

static void pasted_step(Session *session)
{
    if (!agent_is_free(session))
        return;
    if (box_holds_prompt(session, true)) {
        session->delivery->enters++;
        phase_enter(session, PHASE_ENTERED, session->agent->submit_keys);
    } else if (screen_has_settled(session, RECEIPT_MS / 3)) {
        /* It stays in the box, since a person may have added to it. */
        prompt_settle(session, NULL, "The terminal's box did not show the prompt as it was typed");
    }
}

static void entered_step(Session *session)
{
    Delivery *delivery = session->delivery;
    const char *name = session->agent->name;
    if (box_holds_prompt(session, true)) {
        /* A frozen agent still has the Enter to read, and an empty box ignores more. */
        if (!agent_is_free(session) || session->feed.now_ms < delivery->acted_ms + SETTLE_MS)
            return;
        if (delivery->enters < ENTERS_MAX) {
            pasted_step(session);
        } else if (screen_has_settled(session, SETTLE_MS)) {
            g_autofree char *why = g_strdup_printf("%s did not take the prompt", name);
            prompt_settle(session, NULL, why);
            box_clear(session, PHASE_NONE);
        }
    } else if (session->agent->prompt_is_command(delivery->text)) {
        if (screen_has_settled(session, COMMAND_MS) && follow_is_idle(session))
            prompt_settle(session, NULL, NULL);
    } else if (screen_has_settled(session, RECEIPT_MS)) {
        g_autofree char *why = g_strdup_printf("%s did not acknowledge the prompt", name);
        prompt_settle(session, NULL, why);
    }
}

static char *hold_find(const Session *session)
{
    const Delivery *delivery = session->delivery;
    const char *name = session->agent->name;
    bool is_typed = delivery->phase == PHASE_PASTED || delivery->phase == PHASE_ENTERED;
    bool has_waited = session->feed.now_ms > delivery->acted_ms + 2 * SETTLE_MS;
    if (!field_bool(session->row, "has_prompts") || session->wants_row)
        return NULL;
    if (field_str(session->row, "attention"))
        return g_strdup("Prompts wait until that is settled in the terminal");
    if (!agent_is_free(session) || (delivery->phase != PHASE_NONE && !has_waited))
        return NULL;
    if (is_typed)
        return g_strdup_printf("%s is not responding to the keyboard", name);
    if (box_has_text(session) && has_waited)
        return g_strdup("There is unsent text in the terminal's own box. Send or clear it there");
    if (!terminal_shows(session, SCREEN_INPUT)
        && session->feed.now_ms > session->terminal.kind_ms + SETTLE_MS)
        return g_strdup_printf("The terminal is not showing %s's input box", name);
    return NULL;
}

void delivery_step(Session *session)
{
    Delivery *delivery = session->delivery;
    delivery_take_receipts(session);
    if (delivery->phase != PHASE_NONE && delivery->generation != ptyd_generation())
        phase_enter(session, PHASE_UNSURE, NULL);

    static void (*const steps[])(Session *) = {
        [PHASE_NONE] = none_step,
        [PHASE_UNSURE] = unsure_step,
        [PHASE_PASTED] = pasted_step,
        [PHASE_ENTERED] = entered_step,
    };
    if (terminal_is_current(session) && delivery->is_clearing)
        clearing_step(session);
    else if (terminal_is_current(session))
        steps[delivery->phase](session);
    g_autofree char *hold = hold_find(session);
    session_set(session, "hold", hold);
}

bool delivery_is_typing(const Session *session)
{
    const Delivery *delivery = session->delivery;
    return delivery->phase != PHASE_NONE || delivery->is_clearing
           || (delivery->awaits_put_back && box_holds_prompt(session, true));
}

void delivery_end(Session *session)
{
    delivery_take_receipts(session);
    /* Otherwise a command that ends the agent would be typed again at each resume. */
    if (session->delivery->phase == PHASE_ENTERED
        && session->agent->prompt_is_command(session->delivery->text))
        prompt_settle(session, NULL, NULL);
}

bool delivery_has_taken(const Session *session, const char *prompt_id)
{
    return prompt_id && !session->delivery->has_failed
           && g_strcmp0(session->delivery->id, prompt_id) == 0;
}

void delivery_stop(Session *session, const char *once)
{
    Delivery *delivery = session->delivery;
    session_touch(session);
    if (!session->agent) {
        terminal_write(session, "\003", once);
    } else if (status_is_stalled(session)) {
        json_object_set_new(session->feed.patch, "restart", json_true());
        session->wants_row = true;
    } else if ((session_is_busy(session) || json_object_size(asks_open(&session->feed)) > 0)
               && session->feed.now_ms > delivery->stopped_ms + STOP_PAUSE_MS) {
        delivery->stopped_ms = session->feed.now_ms;
        delivery->awaits_put_back = delivery->id && delivery->phase == PHASE_NONE;
        terminal_write(session, session->agent->stop_keys, once);
    }
}
