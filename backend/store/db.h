/* A PostgreSQL connection that prepares each statement once and reconnects when it must. */
#pragma once

#include "ptyd/lib/error.h"
#include "ptyd/lib/json.h"

#include <libpq-fe.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PGresult, PQclear)

typedef struct Db Db;

/* Connects on first use. With a `role`, statements run as it, for 20 s at most. For one thread. */
Db *db_new(const char *conninfo, const char *role);
/* The next statement connects again. */
void db_disconnect(Db *db);
void db_free(Db *db);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Db, db_free)

/* A NULL value is SQL's NULL. A value with a length is sent as binary. */
typedef struct {
    const char *value;
    gsize length;
} DbParam;

PGresult *db_query(Db *db, const char *sql, const DbParam *params, int count, GError **error);

/* Like db_query(), with the columns in binary form. */
PGresult *db_query_binary(Db *db, const char *sql, const DbParam *params, int count,
                          GError **error);

/* Runs any number of statements that take no parameters. */
bool db_script(Db *db, const char *sql, GError **error);

/* Calls `function(args jsonb)`, which returns JSON; SQL's NULL becomes JSON's. Takes `args`. */
json_t *db_call(Db *db, const char *function, json_t *args, GError **error);

/* The JSON in a cell of the first row. */
json_t *db_result_json(const PGresult *result, int column, GError **error);
