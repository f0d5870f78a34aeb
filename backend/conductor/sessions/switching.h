/* Restarting an agent on a new model, effort or permission mode, once that loses nothing. */
#pragma once

#include "backend/conductor/sessions/session.h"

/* Runs before prompts are delivered, so that the next one gets the new choice. */
void switching_step(Session *session);

/* If this start comes of a switch, it gets what had been allowed for the session. */
void switching_take_over(Session *session);
