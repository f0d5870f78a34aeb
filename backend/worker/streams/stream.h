/*
 * Open event streams. One epoll descriptor on the main loop watches them all, and only that loop
 * frees one. Any thread may write to them while it holds the lock.
 */
#pragma once

#include "backend/worker/http/request.h"
#include "backend/worker/streams/caller.h"

typedef struct {
    GList link;
    int fd;
    int request_id;
    Caller *caller;
    GStrv session_ids;
    char *terminal_topic;
    gint64 cursor;    /* it has been offered every event up to this id */
    GString *backlog; /* what the socket has not taken yet, or NULL */
    bool was_reset;   /* the id that it asked for is not in the log */
    bool greeted;
    bool closing;
} Stream;

void streams_init(void);

GMutexLocker *streams_lock(void);
GList *streams_all(void);

/* Takes the request's socket. `identity` is what api.stream_open returned. */
bool stream_open(Request *req, const json_t *identity, gint64 cursor, GError **error);

/* A stream that is not ready falls behind, and later catches up from the log. */
bool stream_is_ready(const Stream *stream);
void stream_write(Stream *stream, const char *text, gsize length);
void stream_close(Stream *stream);

/* Where the engine publishes terminal frames for a stream with this caller and key. */
char *stream_terminal_topic(const char *credential_id, const char *key);

/* Tells terminal viewers that frames may have been lost. Takes the lock itself. */
void streams_resync(void);
