/* Lists that are drawn from a session's conversation: the Index, and History. */
#include "backend/worker/host_calls.h"
#include "backend/worker/routes/routes.h"
#include "backend/worker/sql.h"

#define COUNTED_PAGE_FIELDS FIELD_LIMIT, FIELD_TEXT("cursor", 1, 9, .optional = true)

#define DISK_WAIT_SECONDS 2

/* Without the host's answer, the list has all but the named files. */
static bool files_reply(Request *req, json_t *existing, GError **error)
{
    if (existing)
        json_object_set(req->args, "on_disk", json_object_get(existing, "paths"));
    return sql_answer(req, req->route->sql, error);
}

/* The paths to look for come from the session's commands alone, never from the caller. */
static bool files_list(Request *req, GError **error)
{
    g_autoptr(json_t) named = sql_read(req, "api.named_paths", req->args, error);
    if (!named)
        return false;
    json_t *paths = json_object_get(named, "paths");
    if (json_array_size(paths) == 0)
        return files_reply(req, NULL, error);

    json_t *args = json_pack("{s:s, s:s, s:{s:O}}", "user_id", field_str(named, "user_id"), "name",
                             "existing_files", "args", "paths", paths);
    return host_call(req, (HostCall){ field_str(named, "host_id"), PART_CONDUCTOR, "bridge", args,
                                      files_reply, .may_fail = true,
                                      .wait_seconds = DISK_WAIT_SECONDS });
}

const Route index_routes[] = {
    { .method = HTTP_GET,
      .path = "/sessions/{session}/index/calls",
      .summary = "List the session's tool calls and its subagents', newest first",
      .access = ACCESS_USER,
      .query = FIELDS(PAGE_FIELDS,
                      FIELD_CHOICE("only", CHOICES("agents", "background"), .optional = true,
                                   .doc = "background: commands, watches and workflows"),
                      FIELD_BOOL("running", .optional = true, .doc = "Leave out the ended ones")),
      .reply = "CallPage",
      .sql = "api.call_list" },
    { .method = HTTP_GET,
      .path = "/sessions/{session}/index/files",
      .summary = "List each file that the session touched: shared ones, then the latest first",
      .access = ACCESS_USER,
      .query = FIELDS(COUNTED_PAGE_FIELDS),
      .reply = "TouchedFilePage",
      .sql = "api.touched_file_list",
      .handler = files_list },
    { .method = HTTP_GET,
      .path = "/sessions/{session}/index/tasks",
      .summary = "List the agent's own to-dos, the unfinished first",
      .access = ACCESS_USER,
      .query = FIELDS(COUNTED_PAGE_FIELDS),
      .reply = "TaskPage",
      .sql = "api.task_list" },
    { .method = HTTP_GET,
      .path = "/sessions/{session}/history/prompts",
      .summary = "List the prompts in the conversation, newest first",
      .access = ACCESS_USER,
      .query = FIELDS(PAGE_FIELDS),
      .reply = "PastPromptPage",
      .sql = "api.history_prompt_list" },
    { .method = HTTP_GET,
      .path = "/sessions/{session}/history/conversations",
      .summary = "List the parts into which clears and resumes divide the session, newest first",
      .access = ACCESS_USER,
      .query = FIELDS(COUNTED_PAGE_FIELDS),
      .reply = "ConversationPage",
      .sql = "api.history_conversation_list" },
    { 0 },
};
