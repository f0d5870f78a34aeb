#include "backend/worker/host_calls.h"
#include "backend/worker/routes/routes.h"
#include "backend/worker/sql.h"

#define PERMISSION_MODES \
    CHOICES("default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions")
#define EFFORTS CHOICES("default", "low", "medium", "high", "xhigh", "max")
#define FIELD_MODEL                                          \
    FIELD_TEXT("model", 1, NAME_CHARS_MAX, .optional = true, \
               .doc = "\"default\" is the login's own")
#define CHOICE_FIELDS                                               \
    FIELD_MODEL, FIELD_CHOICE("effort", EFFORTS, .optional = true), \
        FIELD_CHOICE("permission_mode", PERMISSION_MODES, .optional = true)
#define FIELD_OFFERED \
    FIELD_UUID("session_ids", .optional = true, .list_of = 1000, .doc = "Default: all of them")
#define CURSOR_CHARS_MAX 80
/* A login shell may take seconds to tell its environment. */
#define CHECK_WAIT_SECONDS 20

static bool session_reply(Request *req, G_GNUC_UNUSED json_t *result, GError **error)
{
    g_autoptr(json_t) args = json_pack("{s:s}", "session", field_str(req->kept, "id"));
    g_autoptr(json_t) session = sql_read(req, "api.session_get", args, error);
    return session && request_reply(req, session);
}

/*
 * Makes the route's change, then replies once the host has started or ended the process. The
 * change is stored either way, so a host that is away only delays the reply.
 */
static bool session_settle(Request *req, GError **error)
{
    req->kept = sql_change(req, req->route->sql, req->args, error);
    if (!req->kept)
        return false;
    json_t *args = json_pack("{s:s}", "session", field_str(req->kept, "id"));
    return host_call(req, (HostCall){ field_str(req->kept, "host_id"), PART_CONDUCTOR, "settle",
                                      args, session_reply, .may_fail = true });
}

static bool session_insert(Request *req, json_t *checked, GError **error)
{
    field_set_str(req->args, "folder", field_str(checked, "folder"));
    return session_settle(req, error);
}

static bool session_add(Request *req, GError **error)
{
    g_autoptr(json_t) plan = sql_read(req, "api.session_plan", req->args, error);
    if (!plan)
        return false;
    json_t *args = json_copy(plan);
    json_object_del(args, "host_id");
    return host_call(req, (HostCall){ field_str(plan, "host_id"), PART_CONDUCTOR, "launch_check",
                                      args, session_insert, .wait_seconds = CHECK_WAIT_SECONDS });
}

static bool session_interrupt(Request *req, GError **error)
{
    g_autoptr(json_t) target = sql_read(req, "api.session_to_stop", req->args, error);
    if (!target)
        return false;
    g_autofree char *once = request_once(req);
    json_t *args =
        json_pack("{s:s, s:s}", "session", field_str(req->args, "session"), "once", once);
    return host_call(req,
                     (HostCall){ field_str(target, "host_id"), PART_CONDUCTOR, "interrupt", args });
}

const Route session_routes[] = {
    { .method = HTTP_GET,
      .path = "/sessions",
      .summary = "List sessions, the last started first",
      .access = ACCESS_ANY_CALLER,
      .query = FIELDS(FIELD_LIMIT, FIELD_TEXT("cursor", 1, CURSOR_CHARS_MAX, .optional = true),
                      FIELD_UUID("project_id", .optional = true),
                      FIELD_BOOL("live", .optional = true, .doc = "Leave out the ended ones")),
      .reply = "SessionPage",
      .sql = "api.session_list" },
    { .method = HTTP_POST,
      .path = "/sessions",
      .summary = "Start a session",
      .access = ACCESS_USER,
      .body = FIELDS(FIELD_CHOICE("kind", CHOICES("claude", "shell")),
                     FIELD_TEXT("folder", 1, PATH_CHARS_MAX, .optional = true),
                     FIELD_UUID("project_id", .optional = true),
                     FIELD_TEXT("name", 0, NAME_CHARS_MAX, .optional = true),
                     FIELD_UUID("profile_id", .optional = true), CHOICE_FIELDS,
                     FIELD_TEXT("prompt", 1, PROMPT_CHARS_MAX, .optional = true)),
      .reply = "Session",
      .creates = true,
      .sql = "api.session_add",
      .handler = session_add },
    { .method = HTTP_GET,
      .path = "/sessions/{session}",
      .summary = "Read a session",
      .access = ACCESS_ANY_CALLER,
      .reply = "Session",
      .sql = "api.session_get" },
    { .method = HTTP_PATCH,
      .path = "/sessions/{session}",
      .summary = "Rename a session, or restart its agent between turns on another choice",
      .access = ACCESS_USER,
      .body = FIELDS(FIELD_TEXT("name", 1, NAME_CHARS_MAX, .optional = true), CHOICE_FIELDS,
                     FIELD_BOOL("force", .optional = true,
                                .doc = "Restart even if that ends background work or drops text "
                                       "that was typed in the terminal")),
      .reply = "Session",
      .sql = "api.session_change" },
    { .method = HTTP_POST,
      .path = "/sessions/{session}/interrupt",
      .summary = "Stop the running turn, or press Ctrl-C in a shell",
      .access = ACCESS_USER_OR_LINK,
      .handler = session_interrupt },
    { .method = HTTP_POST,
      .path = "/sessions/{session}/close",
      .summary = "End the session's processes; it stays resumable",
      .access = ACCESS_USER,
      .reply = "Session",
      .sql = "api.session_close",
      .handler = session_settle },
    { .method = HTTP_POST,
      .path = "/sessions/{session}/resume",
      .summary = "Start an ended session again",
      .access = ACCESS_USER,
      .reply = "Session",
      .sql = "api.session_resume",
      .handler = session_settle },
    { .method = HTTP_GET,
      .path = "/lost-sessions",
      .summary = "List your sessions that ended with their host and are offered for resume",
      .access = ACCESS_USER,
      .query = FIELDS(PAGE_FIELDS),
      .reply = "Session",
      .list = true,
      .sql = "api.lost_list" },
    { .method = HTTP_POST,
      .path = "/lost-sessions/resume",
      .summary = "Have the host resume them, three at a time",
      .access = ACCESS_USER,
      .body = FIELDS(FIELD_OFFERED),
      .reply = "Count",
      .sql = "api.lost_resume" },
    { .method = HTTP_POST,
      .path = "/lost-sessions/dismiss",
      .summary = "Leave them ended, and offer them no more",
      .access = ACCESS_USER,
      .body = FIELDS(FIELD_OFFERED),
      .reply = "Count",
      .sql = "api.lost_dismiss" },
    { 0 },
};
