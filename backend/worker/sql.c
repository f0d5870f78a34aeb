#include "backend/worker/sql.h"

#include "backend/store/secrets.h"
#include "backend/worker/worker.h"

#define IDLE_SECONDS 20

static const char *const CALLER_KINDS[] = {
    [ACCESS_PUBLIC] = "{user}",
    [ACCESS_SIGNED_IN] = "{user}",
    [ACCESS_USER] = "{user,token}",
    [ACCESS_USER_OR_LINK] = "{user,token,link}",
    [ACCESS_ANY_CALLER] = "{user,token,link,session}",
};

/* A stack, so that a quiet worker keeps using one connection and the rest can close. */
static struct {
    GMutex lock;
    const char *conninfo;
    GQueue idle;
    guint fewest_idle; /* since the last trim */
} pool;

static Db *pool_take(void)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool.lock);
    Db *db = g_queue_pop_head(&pool.idle);
    pool.fewest_idle = MIN(pool.fewest_idle, pool.idle.length);
    return db ? db : db_new(pool.conninfo, CALLER_ROLE);
}

static void pool_return(Db *db)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool.lock);
    g_queue_push_head(&pool.idle, db);
}

static gboolean pool_trim(G_GNUC_UNUSED void *data)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool.lock);
    for (guint unused = pool.fewest_idle; unused > 0 && pool.idle.length > 1; unused--)
        db_free(g_queue_pop_tail(&pool.idle));
    pool.fewest_idle = pool.idle.length;
    return G_SOURCE_CONTINUE;
}

void sql_init(const char *conninfo)
{
    pool.conninfo = conninfo;
    g_timeout_add_seconds(IDLE_SECONDS, pool_trim, NULL);
}

/* Keyed, because a body can hold secrets that a plain hash would let someone guess at. */
static char *request_fingerprint(const Request *req)
{
    /* A token that a request makes can be derived again only for the same credential. */
    g_autofree char *target =
        g_strconcat(request_param(req, "REQUEST_URI"), field_str(req->args, "secret_hash"), NULL);
    return token_derive(target, req->body->str);
}

static PGresult *statement_run(Request *req, const char *function, const json_t *args,
                               bool is_change, GError **error)
{
    /* A public route has a caller only once it has signed one in. */
    bool has_caller = req->secret_hash != NULL;
    const char *key = is_change && has_caller && req->route->method == HTTP_POST
                          ? request_param(req, "HTTP_IDEMPOTENCY_KEY")
                          : NULL;
    g_autofree char *fingerprint = key ? request_fingerprint(req) : NULL;

    /* A function in FROM runs before the select list does. */
    g_autofree char *sql = g_strdup_printf(
        key ? "SELECT coalesce(app.replay($4, $5), app.remember($4, %s($1::jsonb)))%s"
            : "SELECT %s($1::jsonb)%s",
        function, has_caller ? " FROM auth.begin($2, $3)" : "");
    g_autofree char *text = json_to_string(args);
    DbParam params[] = {
        { text }, { req->secret_hash }, { CALLER_KINDS[req->route->access] },
        { key },  { fingerprint },
    };
    int count = key ? 5 : has_caller ? 3 : 1;

    Db *db = pool_take();
    PGresult *result = db_query(db, sql, params, count, error);
    pool_return(db);
    if (result && is_change) {
        bus_ring(worker_bus, TOPIC_WORK);
        bus_ring(worker_bus, TOPIC_EVENTS);
    }
    return result;
}

json_t *sql_read(Request *req, const char *function, const json_t *args, GError **error)
{
    g_autoptr(PGresult) result = statement_run(req, function, args, false, error);
    return result ? db_result_json(result, 0, error) : NULL;
}

json_t *sql_change(Request *req, const char *function, const json_t *args, GError **error)
{
    g_autoptr(PGresult) result = statement_run(req, function, args, true, error);
    return result ? db_result_json(result, 0, error) : NULL;
}

bool sql_answer(Request *req, const char *function, GError **error)
{
    bool is_change = req->route->method != HTTP_GET;
    g_autoptr(PGresult) result = statement_run(req, function, req->args, is_change, error);
    return result
           && request_reply_bytes(req, "application/json", PQgetvalue(result, 0, 0),
                                  PQgetlength(result, 0, 0));
}
