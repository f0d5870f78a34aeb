/* Gets answers to the agent: through the hook that holds the ask, or else by keys. */
#pragma once

#include "backend/conductor/sessions/session.h"

void asks_init(Session *session);
void asks_free(Session *session);

/* Takes the hook. One that has reconnected finds its ask again. */
void asks_hold(Session *session, Hook *hook);
void asks_step(Session *session);

/* An answer from a card could not be typed, because the terminal does not show its dialog. */
bool asks_are_stuck(const Session *session);
