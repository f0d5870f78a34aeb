/* The host's live sessions, and the loop that steps and saves them. */
#pragma once

#include "backend/conductor/sessions/session.h"

/* `live` are the ids of the sessions that have not ended. */
void sessions_init(const json_t *live);

Session *sessions_find(const char *id);

/* Reads the row again. NULL without an error if the session has ended. */
Session *sessions_load(const char *id, GError **error);

void sessions_want_work(void);

/* Steps and saves what has been touched, now. */
void sessions_flush(void);

void sessions_on_hook(Hook *hook);
void sessions_on_file_changed(const char *user_id, const char *path);
void sessions_on_process_changed(void);
void sessions_on_screen_changed(const char *pty_id);
