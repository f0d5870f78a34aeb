#include "backend/worker/host_calls.h"
#include "backend/worker/routes/routes.h"
#include "backend/worker/sql.h"
#include "backend/worker/worker.h"

#include <string.h>

#define HEALTH_WAIT_SECONDS 2

static bool health_reply(Request *req, G_GNUC_UNUSED json_t *result, G_GNUC_UNUSED GError **error)
{
    g_autoptr(json_t) health = json_pack("{s:s, s:s}", "status", "ok", "version", CTERM_VERSION);
    return request_reply(req, health);
}

static bool health_check(Request *req, GError **error)
{
    g_autoptr(json_t) host = sql_read(req, "api.health", req->args, error);
    return host
           && host_call(req, (HostCall){ field_str(host, "host_id"), PART_CONDUCTOR, "health",
                                         json_object(), health_reply,
                                         .wait_seconds = HEALTH_WAIT_SECONDS });
}

static bool openapi_get(Request *req, G_GNUC_UNUSED GError **error)
{
    return request_reply_bytes(req, req->route->media, worker_openapi, strlen(worker_openapi));
}

const Route meta_routes[] = {
    { .method = HTTP_GET,
      .path = "/health",
      .summary = "Check that the database, Redis and the host answer",
      .access = ACCESS_PUBLIC,
      .reply = "Health",
      .handler = health_check },
    { .method = HTTP_GET,
      .path = "/openapi.json",
      .summary = "Read this document",
      .access = ACCESS_PUBLIC,
      .media = "application/json",
      .handler = openapi_get },
    { 0 },
};
