/* An agent's terminal: what its screen shows, and typing into it. */
#pragma once

#include "backend/conductor/sessions/session.h"

void terminal_note_change(Session *session);

/* Observes the terminal, and reads its screen whenever that could matter. */
void terminal_step(Session *session);

/* Whether the reading is of the latest output. */
bool terminal_is_current(const Session *session);
bool terminal_shows(const Session *session, ScreenKind kind);
bool terminal_is_quiet(const Session *session, gint64 ms);

/* `once` may be NULL. */
void terminal_write(Session *session, const char *keys, const char *once);
