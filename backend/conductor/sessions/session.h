/*
 * One start of a live session. Nothing here has to survive: what matters is in the feed's state,
 * and a session whose save fails is dropped and loaded again, as after a crash.
 */
#pragma once

#include "backend/conductor/agents/agent.h"
#include "backend/conductor/links/hooks.h"

typedef struct Asks Asks;
typedef struct Delivery Delivery;
typedef struct Follow Follow;

typedef struct {
    guint generation; /* of the link on which it is observed */
    json_t *screen;
    ScreenReading reading;
    bool is_stale, is_asking;
    gint64 changed_ms; /* when output last came */
    gint64 kind_ms;    /* since when the reading has been of this kind */
} Terminal;

typedef struct {
    guint count, rounds, pending;
    gint64 round_ms;
} Logs;

typedef struct {
    char *id, *owner_id, *pty_id;
    char *token_hash;
    json_t *row;
    const Agent *agent; /* NULL for a plain terminal */
    Feed feed;
    json_t *saved_state;
    json_t *ending; /* set once the process is gone and its transcript is read */

    gint64 loaded_ms;
    gint64 heard_ms; /* of the last hook or record */
    gint64 launch_ms, end_ms, exit_ms;
    json_t *spawn; /* what the keeper is to be asked */
    bool is_launching, is_prepared;
    bool is_ending;
    bool is_dropped;
    bool is_touched;
    bool wants_row;
    GQueue early_hooks; /* held back until the transcript has been caught up with */
    GSList *settle_calls;

    Terminal terminal;
    Logs logs;
    Asks *asks;
    Delivery *delivery;
    Follow *follow;
} Session;

/* Takes `row`, which has the saved state. */
Session *session_new(json_t *row);

/* Callbacks hold a reference, and check is_dropped. */
Session *session_ref(Session *session);
void session_unref(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_unref)

/* Has the session stepped and saved soon. */
void session_touch(Session *session);
void sessions_on_touch(void (*schedule)(void));

/* The token in its environment. It follows from the start's id, so it is stored nowhere. */
char *session_token(const Session *session);

bool session_is_running(const Session *session);

/* In a turn, or compacting. */
bool session_is_busy(const Session *session);

/* Started, and past any dialog that comes first. */
bool session_is_ready(const Session *session);

/* Changes a text column of the row, if it differs. */
void session_set(Session *session, const char *column, const char *value);
