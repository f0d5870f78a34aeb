/* This host: its id, and its links to PostgreSQL and Redis. */
#pragma once

#include "backend/store/db.h"
#include "ptyd/lib/bus.h"

typedef struct {
    const char *id;
    const char *prefix;
    Db *db;
    Bus *bus;
} Host;

extern Host host;

/* Calls a function of the schema `host`, with this host's id added to `args`, which it takes. */
json_t *host_sql(const char *function, json_t *args, GError **error);

/* Logs a failure, unless it is the one that was logged last. */
void host_warn(const char *doing, const GError *error);

/* The path of a socket in the private run folder. */
char *host_socket_path(const char *name);

gint64 host_now_ms(void);
