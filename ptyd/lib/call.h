/* A call from another process, whether it came over a unix socket or over Redis. */
#pragma once

#include "ptyd/lib/fields.h"

#define MESSAGE_FDS_MAX 4

/* JSON, with the bytes and descriptors that only a unix socket can carry beside it. */
typedef struct {
    json_t *json;
    GBytes *payload;
    int fds[MESSAGE_FDS_MAX];
    guint fd_count;
} Message;

/* Receivers own a message's descriptors only once they take them. -1 if there is none. */
int message_take_fd(Message *message, guint index);
void message_clear(Message *message);

typedef struct Call Call;

struct Call {
    json_t *id; /* NULL for a notice, which gets no reply */
    char *name;
    json_t *args;
    Message message; /* owns id and args */
    void *context;   /* what the transport was given */
    void (*send)(Call *call, const Message *reply);
    void *transport;
    GDestroyNotify transport_free;
};

typedef struct {
    const char *name;
    const Field *args;
    /* Returns the result, or NULL with `error` set, or CALL_DEFERRED. */
    json_t *(*run)(Call *call, GError **error);
} Command;

/* Takes the message. NULL if it is not a call. */
Call *call_new(Message *message);

/* Finds the command in a NULL-terminated list, checks its fields and runs it. Takes the call. */
void call_dispatch(Call *call, const Command *const *commands);

/* The command keeps the call; call_finish() or call_reply() answers and frees it. */
#define CALL_DEFERRED NULL
void call_finish(Call *call, json_t *result, const GError *error);
void call_reply(Call *call, const Message *result);
