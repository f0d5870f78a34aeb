/*
 * Users' Unix accounts and their bridges, made and started on demand. A bridge runs as its user,
 * so nothing that it says is trusted beyond that user's own sessions.
 */
#pragma once

#include "ptyd/lib/channel.h"

/* With a NULL path, the bridge has gone, and its watches with it. */
typedef void (*FileChanged)(const char *user_id, const char *path);

void bridges_init(FileChanged file_changed);

/* Takes `args`. `on_reply` may be NULL; it never runs before this returns. */
void bridge_call(const char *user_id, const char *name, json_t *args, GBytes *payload,
                 ChannelReply on_reply, void *data);

/* Replies with { account, uid, home }. */
void bridge_account_get(const char *user_id, ChannelReply on_reply, void *data);

/* The same, once it is known. */
const json_t *bridge_account(const char *user_id);
