/* Reads the ends of running commands' output files through the bridge. */
#pragma once

#include "backend/conductor/sessions/session.h"

void logs_step(Session *session);
