/* The socket that hook commands report to. Any account can open it, so its input is bounded. */
#pragma once

#include "ptyd/lib/json.h"

#include <sys/types.h>

typedef struct {
    uid_t uid; /* as the kernel tells it */
    char *token_hash;
    char *kind;
    char *id;
    json_t *payload; /* NULL if it could not be read */
    gsize charged;   /* memory that counts against its account */
    int fd;
    GString *bytes; /* being read, or being sent */
    guint watch, timer;
} Hook;

/* Takes the hook, whose connection is still open. */
typedef void (*HookArrived)(Hook *hook);

bool hooks_listen(const char *path, HookArrived arrived, GError **error);

/* Whether the command still waits for a reply. */
bool hook_is_open(const Hook *hook);

/* Frees the hook. Without a `reply`, the command prints nothing. */
void hook_reply(Hook *hook, const json_t *reply);

/* A command that holds an ask will connect again. */
void hook_free(Hook *hook);
