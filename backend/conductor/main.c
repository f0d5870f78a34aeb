/*
 * Turns what agents do into rows, and rows into what agents get. It works from state, not from
 * events: each step compares a session's row with its process, so any step may be the first.
 */
#include "backend/conductor/commands.h"
#include "backend/conductor/host.h"
#include "backend/conductor/links/bridges.h"
#include "backend/conductor/links/hooks.h"
#include "backend/conductor/links/ptyd.h"
#include "backend/conductor/sessions/registry.h"
#include "backend/store/secrets.h"
#include "ptyd/lib/bus_calls.h"
#include "ptyd/lib/process.h"

#define REGISTER_RETRY_US (200 * 1000)

static json_t *host_register(void)
{
    while (true) {
        g_autoptr(GError) error = NULL;
        json_t *live = host_sql("register",
                                json_pack("{s:s, s:s}", "name", g_get_host_name(), "mode",
                                          process_setting("CTERM_MODE")),
                                &error);
        if (live)
            return live;
        host_warn("register this host", error);
        g_usleep(REGISTER_RETRY_US);
    }
}

static void on_work(G_GNUC_UNUSED const char *topic, G_GNUC_UNUSED const char *text,
                    G_GNUC_UNUSED gsize length, G_GNUC_UNUSED void *data)
{
    sessions_want_work();
}

int main(void)
{
    process_init("conductor");
    secrets_init();
    g_autoptr(GError) error = NULL;
    if (!secrets_load_key(process_setting("CTERM_KEY_FILE"), &error))
        process_die(error);
    host = (Host){
        .id = process_setting("CTERM_HOST_ID"),
        .prefix = process_setting("CTERM_PREFIX"),
        .db = db_new(process_setting("CTERM_DATABASE"), NULL),
        .bus = bus_new(NULL, NULL),
    };

    g_autoptr(json_t) live = host_register();
    bridges_init(sessions_on_file_changed);
    sessions_init(live);
    ptyd_connect(&(PtydHandlers){ sessions_on_process_changed, sessions_on_screen_changed });
    if (!hooks_listen(process_setting("CTERM_HOOK_SOCKET"), sessions_on_hook, &error))
        process_die(error);
    bus_subscribe(host.bus, TOPIC_WORK, on_work, NULL, NULL);
    bus_calls_serve(host.bus, host.id, PART_CONDUCTOR, CONDUCTOR_COMMANDS, NULL);

    process_run();
    sessions_flush();
    return 0;
}
