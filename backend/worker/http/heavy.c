#include "backend/worker/http/heavy.h"

#include "backend/worker/sql.h"

#define AT_ONCE_MAX 4

static GMutex lock;
static GQueue holders; /* a user's id for each call under way; no longer than the parked calls */

static void heavy_end(void *holder)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    g_queue_remove(&holders, holder);
    g_free(holder);
}

bool heavy_begin(Request *req, GError **error)
{
    g_autoptr(json_t) no_args = json_object();
    g_autoptr(json_t) user = sql_read(req, "api.issuer", no_args, error);
    if (!user)
        return false;

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    int count = 0;
    for (GList *link = holders.head; link; link = link->next)
        count += field_is(user, "id", link->data);
    if (count >= AT_ONCE_MAX)
        return fail(error, ERROR_THROTTLED,
                    "%d searches or transfers of yours are under way. Try again in a moment",
                    count);
    req->held = g_strdup(field_str(user, "id"));
    req->release = heavy_end;
    g_queue_push_tail(&holders, req->held);
    return true;
}

bool heavy_search(Request *req, GError **error)
{
    return (!field_str(req->args, "q") || heavy_begin(req, error))
           && sql_answer(req, req->route->sql, error);
}
