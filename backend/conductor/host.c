#include "backend/conductor/host.h"

#include "ptyd/lib/process.h"

Host host;

json_t *host_sql(const char *function, json_t *args, GError **error)
{
    g_autofree char *name = g_strconcat("host.", function, NULL);
    field_set_str(args, "host", host.id);
    return db_call(host.db, name, args, error);
}

void host_warn(const char *doing, const GError *error)
{
    static char *last;
    if (g_strcmp0(last, error->message) == 0)
        return;
    g_free(last);
    last = g_strdup(error->message);
    g_warning("Could not %s: %s", doing, error->message);
}

char *host_socket_path(const char *name)
{
    return g_build_filename(process_setting("CTERM_RUN"), name, NULL);
}

gint64 host_now_ms(void)
{
    return g_get_real_time() / 1000;
}
