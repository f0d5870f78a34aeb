#include "backend/store/db.h"

#include <poll.h>
#include <string.h>

#define PARAMS_MAX 8
#define ROLE_STATEMENT_TIME "20s"
#define CONNECT_SECONDS "5"
/* What app.fail() raises: the hint is the error's code, the column its field. */
#define SQLSTATE_CTERM "CT001"

struct Db {
    char *conninfo;
    char *options;
    PGconn *connection;
    GHashTable *statements; /* SQL to its prepared name */
};

Db *db_new(const char *conninfo, const char *role)
{
    Db *db = g_new0(Db, 1);
    db->conninfo = g_strdup(conninfo);
    db->options = g_strconcat(
        "-c TimeZone=UTC -c jit=off -c client_min_messages=warning",
        role ? " -c statement_timeout=" ROLE_STATEMENT_TIME " -c role=" : NULL, role, NULL);
    db->statements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return db;
}

void db_disconnect(Db *db)
{
    g_clear_pointer(&db->connection, PQfinish);
    g_hash_table_remove_all(db->statements);
}

void db_free(Db *db)
{
    db_disconnect(db);
    g_hash_table_unref(db->statements);
    g_free(db->conninfo);
    g_free(db->options);
    g_free(db);
}

static void *db_fail_unreachable(Db *db, GError **error)
{
    g_autofree char *cause = g_strdup(PQerrorMessage(db->connection));
    cause[strcspn(cause, "\n")] = '\0';
    db_disconnect(db);
    return fail(error, ERROR_UNAVAILABLE, "The database is not reachable: %s", cause);
}

/* An idle connection has nothing to say unless the server has closed it. */
static bool connection_is_stale(PGconn *connection)
{
    struct pollfd probe = { PQsocket(connection), POLLIN };
    return PQtransactionStatus(connection) == PQTRANS_IDLE && poll(&probe, 1, 0) > 0;
}

static bool db_connect(Db *db, GError **error)
{
    if (db->connection && connection_is_stale(db->connection))
        db_disconnect(db);
    if (db->connection)
        return true;

    const char *keys[] = {
        "dbname", "options", "client_encoding", "connect_timeout", "application_name", NULL,
    };
    const char *values[] = {
        db->conninfo, db->options, "UTF8", CONNECT_SECONDS, g_get_prgname(), NULL,
    };
    db->connection = PQconnectdbParams(keys, values, true);
    return PQstatus(db->connection) == CONNECTION_OK || db_fail_unreachable(db, error);
}

/* Takes the result, and returns it unless it is a failure. */
static PGresult *result_check(Db *db, PGresult *taken, GError **error)
{
    g_autoptr(PGresult) result = taken;
    if (PQresultStatus(result) == PGRES_TUPLES_OK || PQresultStatus(result) == PGRES_COMMAND_OK)
        return g_steal_pointer(&result);

    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    if (!state || PQstatus(db->connection) != CONNECTION_OK)
        return db_fail_unreachable(db, error);
    if (strcmp(state, SQLSTATE_CTERM) == 0) {
        const char *field = PQresultErrorField(result, PG_DIAG_COLUMN_NAME);
        return fail_named(error, PQresultErrorField(result, PG_DIAG_MESSAGE_HINT),
                          field && *field ? field : NULL, message);
    }
    /* Deadlocks (40), a full disk (53) and shutdowns (57) pass; the same call may work later. */
    bool is_passing = g_str_has_prefix(state, "40") || g_str_has_prefix(state, "53")
                      || g_str_has_prefix(state, "57");
    const char *context = PQresultErrorField(result, PG_DIAG_CONTEXT);
    return fail(error, is_passing ? ERROR_UNAVAILABLE : ERROR_INTERNAL,
                "The database refused: %s (%s)", message, context && !is_passing ? context : state);
}

static const char *statement_prepare(Db *db, const char *sql, GError **error)
{
    const char *known = g_hash_table_lookup(db->statements, sql);
    if (known)
        return known;
    g_autofree char *name = g_strdup_printf("s%u", g_hash_table_size(db->statements));
    g_autoptr(PGresult) result =
        result_check(db, PQprepare(db->connection, name, sql, 0, NULL), error);
    if (!result)
        return NULL;
    g_hash_table_insert(db->statements, g_strdup(sql), name);
    return g_steal_pointer(&name);
}

static PGresult *statement_run(Db *db, const char *sql, const DbParam *params, int count,
                               bool binary, GError **error)
{
    g_assert(count <= PARAMS_MAX);
    const char *name = db_connect(db, error) ? statement_prepare(db, sql, error) : NULL;
    if (!name)
        return NULL;

    const char *values[PARAMS_MAX];
    int lengths[PARAMS_MAX], formats[PARAMS_MAX];
    for (int index = 0; index < count; index++) {
        values[index] = params[index].value;
        lengths[index] = params[index].length;
        formats[index] = params[index].length > 0;
    }
    return result_check(
        db, PQexecPrepared(db->connection, name, count, values, lengths, formats, binary), error);
}

PGresult *db_query(Db *db, const char *sql, const DbParam *params, int count, GError **error)
{
    return statement_run(db, sql, params, count, false, error);
}

PGresult *db_query_binary(Db *db, const char *sql, const DbParam *params, int count, GError **error)
{
    return statement_run(db, sql, params, count, true, error);
}

bool db_script(Db *db, const char *sql, GError **error)
{
    if (!db_connect(db, error))
        return false;
    g_autoptr(PGresult) result = result_check(db, PQexec(db->connection, sql), error);
    return result != NULL;
}

json_t *db_result_json(const PGresult *result, int column, GError **error)
{
    if (PQgetisnull(result, 0, column))
        return json_null();
    return json_parse(PQgetvalue(result, 0, column), PQgetlength(result, 0, column), error);
}

json_t *db_call(Db *db, const char *function, json_t *args, GError **error)
{
    g_autofree char *sql = g_strdup_printf("SELECT %s($1::jsonb)", function);
    g_autofree char *text = json_to_string(args);
    json_decref(args);
    g_autoptr(PGresult) result = db_query(db, sql, &(DbParam){ text }, 1, error);
    return result ? db_result_json(result, 0, error) : NULL;
}
