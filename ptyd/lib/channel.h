/*
 * Calls in both directions over a unix stream socket, on the default main context. Nothing blocks.
 * A frame is three native 32-bit counts (JSON bytes, payload bytes, descriptors), then the JSON,
 * then the payload. Descriptors travel with the frame's first byte.
 */
#pragma once

#include "ptyd/lib/call.h"

#define CHANNEL_FRAME_BYTES_MAX (64 * 1024 * 1024)
/* A peer that lets this much pile up is cut off. */
#define CHANNEL_QUEUE_BYTES_MAX (2 * CHANNEL_FRAME_BYTES_MAX)

typedef struct Channel Channel;

/* The peer went away or broke the protocol. The owner still has to call channel_close(). */
typedef void (*ChannelLost)(Channel *channel, void *context);

/* Runs exactly once, never before channel_call() returns. `reply` is NULL if `error` is set. */
typedef void (*ChannelReply)(Message *reply, const GError *error, void *data);

/*
 * Takes `fd`; with -1, every call fails as on a lost channel. Calls from the peer go to `commands`,
 * with `context` as call->context.
 */
Channel *channel_new(int fd, const Command *const *commands, ChannelLost lost, void *context);

/* Fails the calls that still wait. Safe inside any of the channel's callbacks. */
void channel_close(Channel *channel);

/* The message's JSON is the arguments; its descriptors are duplicated. Without `on_reply` this
 * sends a notice. */
void channel_send(Channel *channel, const char *name, const Message *message, ChannelReply on_reply,
                  void *data);

/* The same for arguments alone, which it takes, as they mostly come straight from json_pack(). */
void channel_call(Channel *channel, const char *name, json_t *args, ChannelReply on_reply,
                  void *data);
