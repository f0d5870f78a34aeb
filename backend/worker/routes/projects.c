#include "backend/worker/routes/folders.h"
#include "backend/worker/routes/routes.h"
#include "backend/worker/sql.h"

static bool project_insert(Request *req, json_t *folder, GError **error)
{
    field_set_str(req->args, "folder", field_str(folder, "path"));
    field_set_str(req->args, "host_id", field_str(req->kept, "host_id"));
    return sql_answer(req, "api.project_add", error);
}

static bool project_add(Request *req, GError **error)
{
    return folder_call(req, "folder_check", field_str(req->args, "folder"), project_insert, error);
}

const Route project_routes[] = {
    { .method = HTTP_POST,
      .path = "/projects",
      .summary = "Make a project of a folder",
      .access = ACCESS_USER,
      .body =
          FIELDS(FIELD_TEXT("name", 1, NAME_CHARS_MAX), FIELD_TEXT("folder", 1, PATH_CHARS_MAX)),
      .reply = "Project",
      .creates = true,
      .handler = project_add },
    { .method = HTTP_GET,
      .path = "/projects",
      .summary = "List the projects that you own or belong to",
      .access = ACCESS_USER,
      .query = FIELDS(PAGE_FIELDS),
      .reply = "Project",
      .list = true,
      .sql = "api.project_list" },
    { .method = HTTP_PUT,
      .path = "/projects/{project}/members/{user}",
      .summary = "Let a user read the project's sessions",
      .access = ACCESS_USER,
      .sql = "api.member_add" },
    { .method = HTTP_DELETE,
      .path = "/projects/{project}/members/{user}",
      .summary = "Take a member off the project",
      .access = ACCESS_USER,
      .sql = "api.member_remove" },
    { 0 },
};
