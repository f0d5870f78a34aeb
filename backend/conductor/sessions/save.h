#pragma once

#include "backend/conductor/sessions/session.h"

bool session_has_changes(const Session *session);

/* Commits the changes of all these sessions at once, and rings the bell. */
bool sessions_save(GPtrArray *sessions, GError **error);

/* Keeps transcript bytes, from this offset on, with the session's next save. */
void session_keep_transcript(Session *session, const char *conversation_id, gint64 start,
                             const char *bytes, gsize length);
