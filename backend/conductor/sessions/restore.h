#pragma once

#include "backend/conductor/sessions/session.h"

/* Does not run if the session is dropped meanwhile. */
typedef void (*Restored)(Session *session, const GError *error);

/* Writes the kept transcript back if the agent is about to resume one that is gone or cut short. */
void restore_transcript(Session *session, Restored restored);
