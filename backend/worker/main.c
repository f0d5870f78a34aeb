/* Answers REST and server-sent events. It keeps nothing that a client would miss if it died. */
#include "backend/store/secrets.h"
#include "backend/worker/host_calls.h"
#include "backend/worker/http/guards.h"
#include "backend/worker/http/openapi.h"
#include "backend/worker/http/router.h"
#include "backend/worker/sql.h"
#include "backend/worker/streams/pump.h"
#include "backend/worker/streams/stream.h"
#include "backend/worker/worker.h"
#include "ptyd/lib/process.h"
#include "ptyd/lib/unix_socket.h"

#include <stdio.h>
#include <string.h>

#define ACCEPT_THREADS 8
#define ACCEPT_PAUSE_US (50 * 1000)

Bus *worker_bus;
char *worker_openapi;

static void *accept_requests(void *listener)
{
    FCGX_Request fcgi;
    FCGX_InitRequest(&fcgi, GPOINTER_TO_INT(listener), 0);
    while (true) {
        /* This fails at the limit on descriptors, which passes. */
        if (FCGX_Accept_r(&fcgi) < 0) {
            g_usleep(ACCEPT_PAUSE_US);
            continue;
        }
        g_autoptr(Request) req = request_take(&fcgi);
        router_dispatch(req);
    }
    return NULL;
}

static int listener_open(const char *address, GError **error)
{
    if (address[0] == '/')
        return unix_socket_listen(address, 0660, error);
    int listener = FCGX_OpenSocket(address, SOMAXCONN);
    if (listener < 0)
        fail(error, ERROR_UNAVAILABLE, "Could not listen on %s", address);
    return listener;
}

static void on_bus_ready(G_GNUC_UNUSED void *data)
{
    streams_resync();
    pump_wake();
}

static bool worker_start(GError **error)
{
    secrets_init();
    if (!secrets_load_key(process_setting("CTERM_KEY_FILE"), error)
        || !guards_init(process_setting("CTERM_URL"), g_getenv("CTERM_SESSION_URL"), error))
        return false;
    int listener = listener_open(process_setting("CTERM_WORKER_SOCKET"), error);
    if (listener < 0)
        return false;

    worker_bus = bus_new(on_bus_ready, NULL);
    sql_init(process_setting("CTERM_DATABASE"));
    host_calls_init();
    streams_init();
    pump_start(process_setting("CTERM_DATABASE"));
    for (int count = 0; count < ACCEPT_THREADS; count++)
        g_thread_unref(g_thread_new("accept", accept_requests, GINT_TO_POINTER(listener)));
    return true;
}

int main(int argc, char **argv)
{
    /* First, because it installs signal handlers of its own. */
    FCGX_Init();
    process_init("worker");
    json_object_seed(0);

    g_autoptr(GError) error = NULL;
    if (!router_check_routes(&error) || !(worker_openapi = openapi_build(&error)))
        process_die(error);
    if (argc == 2 && strcmp(argv[1], "--openapi") == 0)
        return puts(worker_openapi) < 0;
    if (!worker_start(&error))
        process_die(error);
    process_run();
    return 0;
}
