/* Ending a session's process, and writing down how it ended. */
#pragma once

#include "backend/conductor/sessions/session.h"

/* Has the keeper end the process if the row says so. */
void ending_request(Session *session);

/* For a process that is gone: reads what it left, then sets session->ending. */
void ending_step(Session *session);
