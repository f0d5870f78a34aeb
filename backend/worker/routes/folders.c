#include "backend/worker/routes/folders.h"

#include "backend/worker/routes/routes.h"
#include "backend/worker/sql.h"

bool folder_call(Request *req, const char *name, const char *path, HostStep then, GError **error)
{
    req->kept = sql_read(req, "api.host_to_use", req->args, error);
    return req->kept && bridge_call(req, req->kept, name, json_pack("{s:s}", "path", path), then);
}

static bool folder_list(Request *req, GError **error)
{
    return folder_call(req, "folder_list", field_str_or(req->args, "path", "~"), NULL, error);
}

static bool folder_make(Request *req, GError **error)
{
    return folder_call(req, "folder_make", field_str(req->args, "path"), NULL, error);
}

const Route folder_routes[] = {
    { .method = HTTP_GET,
      .path = "/folders",
      .summary = "List the folders in a folder, as your Unix account sees them",
      .access = ACCESS_USER,
      .query = FIELDS(FIELD_TEXT("path", 1, PATH_CHARS_MAX, .optional = true,
                                 .doc = "Absolute, or relative to your home, which is ~")),
      .reply = "Folder",
      .handler = folder_list },
    { .method = HTTP_POST,
      .path = "/folders",
      .summary = "Make a folder, and any missing above it",
      .access = ACCESS_USER,
      .body = FIELDS(FIELD_TEXT("path", 1, PATH_CHARS_MAX)),
      .reply = "Folder",
      .creates = true,
      .handler = folder_make },
    { 0 },
};
