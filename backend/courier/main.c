/* Does what is due by the clock and belongs to no host. Any number may run. */
#include "backend/store/db.h"
#include "ptyd/lib/process.h"

#define EXPIRE_SECONDS 60

static gboolean expire(void *db)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) result = db_call(db, "courier.expire", json_object(), &error);
    if (error)
        g_warning("Could not remove expired rows: %s", error->message);
    /* A connection is a server process, which is too dear to keep for once a minute. */
    db_disconnect(db);
    g_timeout_add_seconds(field_bool(result, "more") ? 1 : EXPIRE_SECONDS, expire, db);
    return G_SOURCE_REMOVE;
}

int main(void)
{
    process_init("courier");
    g_autoptr(Db) db = db_new(process_setting("CTERM_DATABASE"), NULL);
    g_idle_add(expire, db);
    process_run();
    return 0;
}
