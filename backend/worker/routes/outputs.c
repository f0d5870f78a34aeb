/* What is too large for a page of items: images, and the files that commands write to. */
#include "backend/worker/host_calls.h"
#include "backend/worker/routes/routes.h"
#include "backend/worker/sql.h"
#include "ptyd/lib/plain_text.h"

#include <string.h>

#define LOG_CHUNK_BYTES (256 * 1024)
#define OFFSET_MAX 9007199254740991

static bool image_get(Request *req, GError **error)
{
    g_autoptr(json_t) image = sql_read(req, req->route->sql, req->args, error);
    if (!image)
        return false;
    gsize length;
    g_autofree char *bytes = (char *)g_base64_decode(field_str(image, "base64"), &length);
    req->is_immutable = true;
    return request_reply_bytes(req, field_str(image, "media"), bytes, length);
}

static bool log_reply(Request *req, json_t *chunk, G_GNUC_UNUSED GError **error)
{
    gsize length;
    g_autofree char *bytes = (char *)g_base64_decode(field_str_or(chunk, "payload", ""), &length);
    /* Ending on a line keeps characters and escape sequences whole. */
    const char *last = length == LOG_CHUNK_BYTES ? memrchr(bytes, '\n', length) : NULL;
    if (last)
        length = last + 1 - bytes;
    g_autofree char *text = text_from_output(bytes, length);

    json_int_t offset = field_int(req->args, "offset");
    g_autoptr(json_t) reply =
        json_pack("{s:s, s:I, s:I, s:I}", "text", text, "offset", offset, "next_offset",
                  offset + (json_int_t)length, "size", (json_int_t)field_int(chunk, "size"));
    return request_reply(req, reply);
}

static bool log_get(Request *req, GError **error)
{
    g_autoptr(json_t) place = sql_read(req, req->route->sql, req->args, error);
    if (!place)
        return false;
    json_t *args = json_pack("{s:s, s:I, s:i, s:b}", "path", field_str(place, "path"), "offset",
                             (json_int_t)field_int(req->args, "offset"), "limit", LOG_CHUNK_BYTES,
                             "no_link", true);
    return bridge_call(req, place, "file_read", args, log_reply);
}

const Route output_routes[] = {
    { .method = HTTP_GET,
      .path = "/items/{item}/image",
      .summary = "Read one of an item's images",
      .access = ACCESS_USER,
      .query = FIELDS(FIELD_INT("index", 0, 1000, .optional = true, .doc = "From 0")),
      .media = "image/*",
      .sql = "api.item_image",
      .handler = image_get },
    { .method = HTTP_GET,
      .path = "/items/{item}/log",
      .summary = "Read a piece of the file that a command writes to",
      .access = ACCESS_USER,
      .query = FIELDS(FIELD_INT("offset", 0, OFFSET_MAX, .optional = true, .doc = "In bytes")),
      .reply = "Log",
      .sql = "api.item_log",
      .handler = log_get },
    { 0 },
};
