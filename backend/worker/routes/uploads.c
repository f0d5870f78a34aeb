#include "backend/worker/host_calls.h"
#include "backend/worker/http/heavy.h"
#include "backend/worker/routes/routes.h"
#include "backend/worker/sql.h"

#define PIECE_BYTES_MAX (1024 * 1024)
#define OFFSET_MAX G_MAXINT32
#define GIVEN_NAME_CHARS_MAX 1000
#define INNER_PATH_CHARS_MAX 1000

static bool chunk_note(Request *req, G_GNUC_UNUSED json_t *result, GError **error)
{
    g_autoptr(json_t) noted = sql_read(req, "api.upload_chunk_note", req->args, error);
    return noted && request_reply(req, noted);
}

/* A body may be larger than one call to a host carries. */
static bool piece_write(Request *req, G_GNUC_UNUSED json_t *result, G_GNUC_UNUSED GError **error)
{
    gsize start = field_int(req->kept, "written");
    gsize length = MIN(req->body->len - start, PIECE_BYTES_MAX);
    bool ends_body = start + length == req->body->len;
    field_set_int(req->kept, "written", (gint64)(start + length));

    g_autofree char *payload = g_base64_encode((const guchar *)req->body->str + start, length);
    json_t *args = json_pack("{s:s, s:I, s:b, s:s}", "path", field_str(req->kept, "path"), "offset",
                             field_int(req->args, "offset") + (json_int_t)start, "last",
                             ends_body && !field_bool(req->args, "more"), "payload", payload);
    return bridge_call(req, req->kept, "upload_write", args, ends_body ? chunk_note : piece_write);
}

static bool chunk_put(Request *req, GError **error)
{
    if (!heavy_begin(req, error))
        return false;
    field_set_int(req->args, "length", (gint64)req->body->len);
    req->kept = sql_read(req, "api.upload_chunk_plan", req->args, error);
    return req->kept && piece_write(req, NULL, error);
}

static bool upload_remove(Request *req, GError **error)
{
    g_autoptr(json_t) place = sql_read(req, "api.upload_remove", req->args, error);
    return place
           && bridge_call(req, place, "upload_remove",
                          json_pack("{s:s}", "path", field_str(place, "path")), NULL);
}

const Route upload_routes[] = {
    { .method = HTTP_POST,
      .path = "/sessions/{session}/uploads",
      .summary = "Begin a file or folder in the session's Uploads, for a prompt to attach",
      .access = ACCESS_USER,
      .body =
          FIELDS(FIELD_TEXT("name", 1, GIVEN_NAME_CHARS_MAX, .doc = "It is made safe and unique"),
                 FIELD_BOOL("folder", .optional = true)),
      .reply = "Upload",
      .creates = true,
      .sql = "api.upload_add" },
    { .method = HTTP_PUT,
      .path = "/uploads/{upload}/content",
      .summary = "Write a file, or one chunk of it. An upload holds 200 MiB and 1,000 files",
      .access = ACCESS_USER,
      .query = FIELDS(FIELD_TEXT("path", 1, INNER_PATH_CHARS_MAX, .optional = true,
                                 .doc = "For a folder, the file's path inside it"),
                      FIELD_INT("offset", 0, OFFSET_MAX, .optional = true, .doc = "Default 0"),
                      FIELD_BOOL("more", .optional = true, .doc = "Further chunks follow")),
      .takes_bytes = true,
      .handler = chunk_put },
    { .method = HTTP_DELETE,
      .path = "/uploads/{upload}",
      .summary = "Delete an upload that no prompt has attached",
      .access = ACCESS_USER,
      .handler = upload_remove },
    { 0 },
};
