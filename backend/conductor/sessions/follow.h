/* Reads an agent's transcripts and its report through the bridge, as they change. */
#pragma once

#include "backend/conductor/sessions/session.h"

void follow_init(Session *session);
void follow_free(Session *session);

/* With a NULL path, any file may have changed, and none is watched any more. */
void follow_note_change(Session *session, const char *path);
void follow_step(Session *session);

/* Nothing is known to be unread. */
bool follow_is_idle(const Session *session);

/* It has been idle once since the session was loaded. */
bool follow_has_caught_up(const Session *session);

/* The { id, length, tail } of what is kept of a followed transcript. */
json_t *follow_open_kept(const Session *session, const json_t *transcript, GError **error);
