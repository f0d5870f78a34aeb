/* What a prompt box offers after "/" and "@". */
#include "backend/worker/host_calls.h"
#include "backend/worker/routes/routes.h"
#include "backend/worker/sql.h"

#define PATH_QUERY_CHARS_MAX 300

static bool command_list(Request *req, GError **error)
{
    g_autoptr(json_t) place = sql_read(req, "api.session_place", req->args, error);
    if (!place)
        return false;
    if (!field_is(place, "kind", "claude"))
        return fail(error, ERROR_CONFLICT, "This kind of session has no commands to list");
    json_t *args = json_pack("{s:s, s:s*}", "folder", field_str(place, "folder"), "config",
                             field_str(place, "config"));
    return bridge_call(req, place, "claude_commands", args, NULL);
}

static bool path_search(Request *req, GError **error)
{
    g_autoptr(json_t) place = sql_read(req, "api.session_place", req->args, error);
    return place
           && bridge_call(req, place, "path_search",
                          json_pack("{s:s, s:s}", "folder", field_str(place, "folder"), "query",
                                    field_str_or(req->args, "q", "")),
                          NULL);
}

const Route suggestion_routes[] = {
    { .method = HTTP_GET,
      .path = "/sessions/{session}/commands",
      .summary = "List the slash commands and skills that a prompt can begin with",
      .access = ACCESS_USER,
      .reply = "SlashCommands",
      .handler = command_list },
    { .method = HTTP_GET,
      .path = "/sessions/{session}/paths",
      .summary = "Find files and folders in the session's folder by letters of their paths",
      .access = ACCESS_USER,
      .query = FIELDS(FIELD_TEXT("q", 0, PATH_QUERY_CHARS_MAX, .optional = true)),
      .reply = "PathMatches",
      .handler = path_search },
    { 0 },
};
