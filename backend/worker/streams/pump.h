/*
 * The thread that reads the event log and offers it to the streams. Each stream has a cursor, so
 * live delivery, resuming by id and a slow reader's catching up are all the same step.
 */
#pragma once

void pump_start(const char *conninfo);
void pump_wake(void);
