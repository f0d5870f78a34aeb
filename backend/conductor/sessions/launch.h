/* Starting a session's process. Every step may be repeated: the keeper starts an id only once. */
#pragma once

#include "backend/conductor/sessions/session.h"
#include "ptyd/lib/channel.h"

/*
 * Has the user's bridge find the real folder, the environment and the program for `wanted`, which
 * has a session's kind, folder and profile_id. If this fails, `on_reply` will not run.
 */
bool launch_check(const char *user_id, const json_t *wanted, ChannelReply on_reply, void *data,
                  GError **error);

bool launch_is_due(const Session *session);
void launch_step(Session *session);

/* Spawns what has been prepared, now that the state which names its transcript is saved. */
void launch_continue(Session *session);

void launch_note_running(Session *session);
