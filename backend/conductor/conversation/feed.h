/*
 * The one conversation model. An agent's adapter turns hooks and transcript lines into changes to
 * a Feed, and does no I/O. The changes and `state` are saved together, so a conductor that starts
 * again continues from exactly what was saved.
 */
#pragma once

#include "ptyd/lib/json.h"

/* The line of a transcript that is being read. */
typedef struct {
    const char *conversation;
    gint64 start;
    gsize length;
    gint64 turn;     /* before it */
    size_t first_op; /* that it caused */
} FeedLine;

typedef struct {
    json_t *state;
    json_t *ops;   /* for host.op_apply() */
    json_t *patch; /* columns of the session's row */
    json_t *seen;  /* prompts that the agent has acknowledged: { key, text } */
    gint64 now_ms;
    const char *at;     /* the time of the record being read, if it has one */
    const char *parent; /* while a subagent's transcript is read, the key of its tool call */
    FeedLine line;
} Feed;

typedef enum {
    PLACE_KEEP,  /* changes an item, if it exists */
    PLACE_EARLY, /* from a hook: does nothing once the transcript has placed the item */
    PLACE_NEXT,  /* from the transcript: gives it its lasting place, if it has none */
} Place;

typedef struct {
    const char *key;
    Place place;
    const char *kind;
    const char *text;
    json_t *data; /* taken. Merged into the item's; null removes a key, and long values are cut */
    const char *was; /* the key that it had as an early item */
} ItemChange;

/* Takes `state`, which may be NULL. */
void feed_init(Feed *feed, json_t *state);
void feed_clear(Feed *feed);

/* The object under `name`, made if it is missing. */
json_t *state_part(json_t *state, const char *name);

/* What is known of the current process. Every start empties it. */
json_t *feed_run(const Feed *feed);

/* Takes `op`. */
void feed_op(Feed *feed, json_t *op);
void feed_put(Feed *feed, ItemChange change);
void feed_append(Feed *feed, const char *key, const char *text);

/* Adds a notice of cterm's own, which no transcript has. */
void feed_notice(Feed *feed, const char *topic, const char *text);

/* One line for the session list. */
void feed_activity(Feed *feed, const char *text);

/* The permission mode that the agent runs in, which its next start keeps. */
void feed_mode(Feed *feed, const char *mode);

/* A title by a person replaces any other; one by the agent only replaces the agent's. */
void feed_title(Feed *feed, const char *title, bool by_person);

/* `key` may be NULL if the prompt has no item yet. */
void feed_prompt_seen(Feed *feed, const char *key, const char *text);
