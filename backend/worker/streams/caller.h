/* Whom streams belong to, and which sessions SQL has said that they see. Needs the streams' lock.
 */
#pragma once

#include "ptyd/lib/json.h"

typedef enum {
    SIGHT_UNKNOWN,
    SIGHT_HIDDEN,
    SIGHT_VISIBLE
} Sight;

typedef struct {
    char *credential_id;
    char *user_id; /* NULL for a link or a session */
    int reach;
    guint stream_count;
    GHashTable *sights;
} Caller;

/* `identity` is what api.stream_open returned. */
Caller *caller_acquire(const json_t *identity);
void caller_release(Caller *caller);
Caller *caller_find(const char *credential_id);
GStrv callers_list(void);

Sight caller_sight(const Caller *caller, const char *session_id);
void caller_note_sight(Caller *caller, const char *session_id, Sight sight);
void callers_forget_sights(void);
