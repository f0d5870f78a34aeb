/* The links to ptyd's keeper and engine, which reconnect by themselves. */
#pragma once

#include "ptyd/lib/channel.h"

typedef struct {
    /* A process has ended, or a link has come up. */
    void (*process_changed)(void);
    void (*screen_changed)(const char *pty_id);
} PtydHandlers;

void ptyd_connect(const PtydHandlers *handlers);
bool ptyd_is_connected(void);

/* Changes whenever a link comes up. What was asked of ptyd before may have been lost. */
guint ptyd_generation(void);

/* The keeper's { pid, running, exit_code, signal }, or NULL. Means nothing unless connected. */
const json_t *ptyd_process(const char *pty_id);
GStrv ptyd_process_ids(void);

/* A terminal's spawn is noted for ptyd_process() before `on_reply` runs. */
void ptyd_spawn(const Message *request, ChannelReply on_reply, void *data);
void ptyd_end(const char *pty_id);
void ptyd_forget(const char *pty_id);

/* As channel_call(). While the link is down, a call fails as unavailable. */
void engine_call(const char *name, json_t *args, ChannelReply on_reply, void *data);
