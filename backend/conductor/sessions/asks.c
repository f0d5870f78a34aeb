#include "backend/conductor/sessions/asks.h"

#include "backend/conductor/conversation/calls.h"
#include "backend/conductor/sessions/terminal.h"

#define OPEN_MAX 64
/* A hook that lost its conductor is back within a tenth of this. */
#define RECONNECT_MS 1500
/* Between two dialogs the input box may show for a moment. */
#define NEXT_DIALOG_MS 500
#define KEY_PAUSE_MS 200
#define DIALOG_WAIT_MS 3000
#define LOOK_ROWS_ABOVE 8
#define FIRST_KEY_REPEATS 2

struct Asks {
    GHashTable *holds; /* an ask's key to its hook */
    GStrv keys;        /* an answer that is being typed */
    char **next_key;
    gint64 key_ms;
    char *look; /* of the dialog before the last key */
    int repeats;
    gint64 watched_ms; /* of the last screen that was held against the asks */
};

void asks_init(Session *session)
{
    session->asks = g_new0(Asks, 1);
    session->asks->holds =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)hook_free);

    /* The conductor before this one may have got an answer to its hook. */
    const char *key;
    json_t *stored;
    json_object_foreach(json_object_get(session->row, "asks"), key, stored) {
        if (json_is_object(json_object_get(stored, "outcome")))
            json_object_set_new(json_object_get(asks_open(&session->feed), key), "told",
                                json_true());
    }
}

void asks_free(Session *session)
{
    g_hash_table_unref(session->asks->holds);
    g_strfreev(session->asks->keys);
    g_free(session->asks->look);
    g_clear_pointer(&session->asks, g_free);
}

void asks_hold(Session *session, Hook *hook)
{
    g_autofree char *key = g_strconcat("ask:", hook->id, NULL);
    const json_t *asks = asks_open(&session->feed);
    if (json_object_size(asks) >= OPEN_MAX && !json_object_get(asks, key)) {
        hook_reply(hook, NULL);
        return;
    }
    session->agent->on_ask(&session->feed, key, hook->payload);
    g_hash_table_replace(session->asks->holds, g_steal_pointer(&key), hook);
    /* It may have been answered while its hook was away. */
    session->wants_row = true;
}

static void hold_release(Session *session, const char *key, const json_t *outcome)
{
    g_autofree char *stored_key = NULL;
    Hook *hook = NULL;
    g_hash_table_steal_extended(session->asks->holds, key, (void **)&stored_key, (void **)&hook);
    g_autoptr(json_t) reply =
        outcome ? session->agent->ask_reply(&session->feed, hook->payload, outcome) : NULL;
    hook_reply(hook, reply);
}

static void holds_prune(Session *session)
{
    g_autofree const char **keys =
        (const char **)g_hash_table_get_keys_as_array(session->asks->holds, NULL);
    for (const char **key = keys; *key; key++) {
        if (!json_object_get(asks_open(&session->feed), *key)
            || !hook_is_open(g_hash_table_lookup(session->asks->holds, *key)))
            hold_release(session, *key, NULL);
    }
}

static const json_t *ask_stored(const Session *session, const char *key)
{
    return json_object_get(json_object_get(session->row, "asks"), key);
}

/* NULL unless the terminal shows this ask's dialog. Without an `outcome`, it only finds that out.
 */
static GStrv keys_find(const Session *session, const char *key, const json_t *outcome)
{
    g_autoptr(json_t) trial = json_pack("{s:s}", "decision", "deny");
    const json_t *input = json_object_get(ask_stored(session, key), "input");
    if (!input || !terminal_shows(session, SCREEN_DIALOG))
        return NULL;
    return session->agent->ask_keys(json_object_get(asks_open(&session->feed), key), input,
                                    outcome ? outcome : trial, session->terminal.screen);
}

static bool dialog_matches(const Session *session, const char *key)
{
    g_auto(GStrv) keys = keys_find(session, key, NULL);
    return keys != NULL;
}

/* Dialogs come one at a time: the one that matches, else the oldest. A subagent's waits for its
 * hook. */
static const char *dialog_owner(const Session *session)
{
    const char *key, *owner = NULL;
    gint64 best = G_MAXINT64;
    json_t *ask;
    json_object_foreach(asks_open(&session->feed), key, ask) {
        if (field_bool(ask, "of_subagent") && g_hash_table_contains(session->asks->holds, key))
            continue;
        gint64 rank =
            field_int(ask, "opened_ms") - (dialog_matches(session, key) ? session->feed.now_ms : 0);
        if (rank < best) {
            owner = key;
            best = rank;
        }
    }
    return owner;
}

/* A yes in the terminal fires no hook until the tool has run. The dialog just goes. */
static void dialog_watch(Session *session, const char *owner)
{
    json_t *asks = asks_open(&session->feed);
    json_t *ask = json_object_get(asks, owner);
    if (session->terminal.changed_ms < field_int(ask, "opened_ms"))
        return;
    if (terminal_shows(session, SCREEN_DIALOG))
        json_object_set_new(ask, "shown", json_true());

    if (dialog_matches(session, owner)) {
        json_object_set_new(ask, "matched", json_true());
        const char *key;
        json_t *other;
        void *next;
        json_object_foreach_safe(asks, next, key, other) {
            if (field_bool(other, "matched") && !dialog_matches(session, key))
                ask_close(&session->feed, key, ASK_IN_TERMINAL);
        }
    }
    gint64 box_ms = session->feed.now_ms - session->terminal.kind_ms;
    if (terminal_shows(session, SCREEN_INPUT) && field_bool(ask, "shown")
        && (json_object_size(asks) == 1 || box_ms > NEXT_DIALOG_MS))
        ask_close(&session->feed, owner, ASK_IN_TERMINAL);
}

/* Keys can only say yes or no, and only to the dialog that is showing. */
static void card_limit(Session *session, const char *key, json_t *ask, const char *obstacle)
{
    if (field_bool(ask, "limited") && g_strcmp0(field_str(ask, "obstacle"), obstacle) == 0)
        return;
    json_object_set_new(ask, "limited", json_true());
    field_set_str(ask, "obstacle", obstacle);
    json_t *data =
        json_pack("{s:n, s:n, s:s?}", "allow_session", "remember", "terminal_only", obstacle);
    feed_put(&session->feed, (ItemChange){ key, .data = data });
}

static void unheld_step(Session *session, const char *key, json_t *ask, const json_t *outcome)
{
    Asks *asks = session->asks;
    if (!field_int(ask, "unheld_ms"))
        field_set_int(ask, "unheld_ms", session->feed.now_ms);
    if (session->feed.now_ms < MAX(field_int(ask, "unheld_ms"), session->loaded_ms) + RECONNECT_MS
        || asks->keys || !terminal_is_current(session))
        return;

    g_auto(GStrv) keys =
        g_strcmp0(dialog_owner(session), key) == 0 ? keys_find(session, key, outcome) : NULL;
    if (!outcome) {
        card_limit(session, key, ask, keys ? NULL : "The terminal is not showing its start");
    } else if (keys || field_bool(ask, "told")) {
        /* A plan's first key only opens the field for feedback, so a late twin picks nothing. */
        bool opens_field = field_is(ask, "ask", "plan") && keys && g_strv_length(keys) > 1;
        asks->repeats = opens_field ? FIRST_KEY_REPEATS : 0;
        asks->next_key = asks->keys = g_steal_pointer(&keys);
        ask_close(&session->feed, key, NULL);
    } else {
        /* The answer waits for its dialog; one that is given in the terminal overrules it. */
        json_object_set_new(ask, "stuck", json_true());
    }
}

static void ask_step(Session *session, const char *key, json_t *ask)
{
    const json_t *outcome = json_object_get(ask_stored(session, key), "outcome");
    if (!json_is_object(outcome))
        outcome = NULL;

    if (outcome && !field_str(outcome, "by")) {
        ask_close(&session->feed, key, NULL);
    } else if (!g_hash_table_contains(session->asks->holds, key)) {
        unheld_step(session, key, ask, outcome);
    } else if (outcome) {
        hold_release(session, key, outcome);
        ask_close(&session->feed, key, NULL);
    } else {
        json_object_del(ask, "unheld_ms");
        if (field_bool(ask, "limited"))
            card_limit(session, key, ask, NULL);
    }
}

bool asks_are_stuck(const Session *session)
{
    const char *key;
    json_t *ask;
    json_object_foreach(asks_open(&session->feed), key, ask) {
        if (field_bool(ask, "stuck"))
            return true;
    }
    return false;
}

/* The cursor and the rows around it. Further up, things move by themselves. */
static char *dialog_look(const json_t *screen)
{
    gint64 cursor_row = field_int(screen, "cursor_row");
    const json_t *lines = json_object_get(screen, "lines");
    GString *look = g_string_new(NULL);
    g_string_printf(look, "%ld %ld", cursor_row, field_int(screen, "cursor_col"));
    for (size_t row = MAX(cursor_row - LOOK_ROWS_ABOVE, 0); row < json_array_size(lines); row++)
        g_string_append(look, json_string_value(json_array_get(lines, row)) ?: "");
    return g_string_free(look, false);
}

/*
 * One key at a time, and only once the last has shown its effect: a dialog drops what it takes for
 * type-ahead, and an Enter after a dropped key would pick its first option.
 */
static void keys_step(Session *session)
{
    Asks *asks = session->asks;
    if (!asks->keys || session->feed.now_ms < asks->key_ms + KEY_PAUSE_MS
        || !terminal_is_current(session))
        return;
    g_autofree char *look = dialog_look(session->terminal.screen);
    bool is_ignored = asks->next_key > asks->keys && g_strcmp0(look, asks->look) == 0;
    if (is_ignored && session->feed.now_ms < asks->key_ms + DIALOG_WAIT_MS)
        return;
    if (is_ignored && asks->next_key == asks->keys + 1 && asks->repeats-- > 0) {
        asks->next_key--;
        is_ignored = false;
    }
    if (is_ignored || !*asks->next_key || terminal_shows(session, SCREEN_INPUT)) {
        g_clear_pointer(&asks->keys, g_strfreev);
        return;
    }
    asks->key_ms = session->feed.now_ms;
    g_free(asks->look);
    asks->look = g_steal_pointer(&look);
    terminal_write(session, *asks->next_key++, NULL);
}

void asks_step(Session *session)
{
    holds_prune(session);
    const char *key;
    json_t *ask;
    void *next;
    json_object_foreach_safe(asks_open(&session->feed), next, key, ask)
        ask_step(session, key, ask);

    const char *owner = NULL;
    if (terminal_is_current(session)
        && (session->asks->watched_ms != session->terminal.changed_ms
            || terminal_shows(session, SCREEN_INPUT)))
        owner = dialog_owner(session);
    if (owner && !session->wants_row) {
        session->asks->watched_ms = session->terminal.changed_ms;
        dialog_watch(session, owner);
    }
    keys_step(session);
    if (json_object_size(asks_open(&session->feed)) > 0 || session->asks->keys)
        session->heard_ms = session->feed.now_ms;
}
