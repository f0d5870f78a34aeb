#pragma once

#include "backend/conductor/sessions/session.h"

/* Concludes what no hook said: that the agent is ready, or that a turn is over. */
void status_infer(Session *session);

/* Brings the row's status in line. */
void status_report(Session *session);

/* In a turn, with a screen that has stood still for long. */
bool status_is_stalled(const Session *session);
