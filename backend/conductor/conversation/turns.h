/*
 * Turns. The transcript numbers and ends them; a hook can only announce one early. So when a
 * session stops being busy, its turn's items are all there.
 */
#pragma once

#include "backend/conductor/conversation/feed.h"

#define TURN_DONE "done"
#define TURN_INTERRUPTED "interrupted"
#define TURN_FAILED "failed"

gint64 turn_number(const Feed *feed, bool is_early);
bool turn_is_open(const Feed *feed);
bool turn_is_busy(const Feed *feed);
bool turn_is_current(const Feed *feed, const char *key);
bool turn_has_begun(const Feed *feed, const char *key);
bool turn_has_ended(const Feed *feed, const char *key);

/* Scratch space for an adapter, emptied when the turn ends. */
json_t *turn_notes(const Feed *feed);

/* A hook names its turn. Returns false if that turn is over, so that the hook is stale. */
bool turn_announce(Feed *feed, const char *key);

/* Ends an open turn first, as the agent would have. */
void turn_begin(Feed *feed, const char *key);

/* Whether the model has said its last word: how a turn counts if nothing reports its end. */
void turn_note_answered(Feed *feed, bool is_answered);

/* Without a `duration_ms`, it is the time between the turn's first and last record. */
void turn_end(Feed *feed, const char *outcome, const char *text, gint64 duration_ms);

/* A hook says that the turn is over. The transcript gets a moment to say so itself. */
void turn_expect_end(Feed *feed, const char *outcome, const char *text);
bool turn_end_is_overdue(const Feed *feed);

/* Ends the turn without the transcript's word, keeping what hooks told of it. */
void turn_abandon(Feed *feed);

/* The session's running totals, which the last turn's line takes its share of. */
void turn_note_usage(Feed *feed, double total_cost, json_t *context_percent);
bool turn_awaits_usage(const Feed *feed);
