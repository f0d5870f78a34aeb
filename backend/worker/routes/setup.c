/* What an agent runs with: its setup, and its memory files. */
#include "backend/worker/host_calls.h"
#include "backend/worker/routes/routes.h"
#include "backend/worker/sql.h"

#define MEMORY_CHARS_MAX (256 * 1024)
#define VERSION_CHARS 64

static bool place_read(Request *req, GError **error)
{
    g_autoptr(json_t) args = json_pack("{s:s}", "session", field_str(req->args, "session"));
    req->kept = sql_read(req, "api.setup_place", args, error);
    return req->kept != NULL;
}

static bool setup_reply(Request *req, json_t *result, G_GNUC_UNUSED GError **error)
{
    static const char *const SHOWN[] = { "command", "version", "account",
                                         "folder",  "config",  "profile" };
    for (gsize index = 0; index < G_N_ELEMENTS(SHOWN); index++)
        json_object_set(result, SHOWN[index], json_object_get(req->kept, SHOWN[index]));
    return request_reply(req, result);
}

static bool setup_get(Request *req, GError **error)
{
    if (!place_read(req, error))
        return false;
    json_t *args = json_pack("{s:s, s:s*}", "folder", field_str(req->kept, "folder"), "config_file",
                             field_str(req->kept, "config_file"));
    return bridge_call(req, req->kept, "claude_mcp_list", args, setup_reply);
}

/* The bridge works out which files are memory, and touches no other. */
static bool memory_call(Request *req, const char *name, GError **error)
{
    if (!place_read(req, error))
        return false;
    json_t *args =
        json_pack("{s:s, s:s, s:O*}", "folder", field_str(req->kept, "folder"), "config",
                  field_str(req->kept, "config"), "loaded", json_object_get(req->kept, "memory"));
    json_object_update(args, req->args);
    json_object_del(args, "session");
    return bridge_call(req, req->kept, name, args, NULL);
}

static bool memory_list(Request *req, GError **error)
{
    return memory_call(req, "claude_memory_list", error);
}

static bool memory_read(Request *req, GError **error)
{
    return memory_call(req, "claude_memory_read", error);
}

static bool memory_write(Request *req, GError **error)
{
    return memory_call(req, "claude_memory_write", error);
}

const Route setup_routes[] = {
    { .method = HTTP_GET,
      .path = "/sessions/{session}/setup",
      .summary = "Read what the agent runs with, secrets masked",
      .access = ACCESS_USER,
      .reply = "Setup",
      .handler = setup_get },
    { .method = HTTP_GET,
      .path = "/sessions/{session}/memory",
      .summary = "List the instruction and memory files that the session loaded",
      .access = ACCESS_USER,
      .reply = "Memory",
      .handler = memory_list },
    { .method = HTTP_GET,
      .path = "/sessions/{session}/memory/file",
      .summary = "Read one of those files",
      .access = ACCESS_USER,
      .query = FIELDS(FIELD_TEXT("path", 1, PATH_CHARS_MAX)),
      .reply = "MemoryText",
      .handler = memory_read },
    { .method = HTTP_PUT,
      .path = "/sessions/{session}/memory/file",
      .summary = "Replace its text. 409 if it has changed since it was read",
      .access = ACCESS_USER,
      .body = FIELDS(FIELD_TEXT("path", 1, PATH_CHARS_MAX), FIELD_TEXT("text", 0, MEMORY_CHARS_MAX),
                     FIELD_TEXT("version", 1, VERSION_CHARS, .doc = "Of the text that was edited")),
      .reply = "MemoryText",
      .handler = memory_write },
    { 0 },
};
