/* Pictures on a session's host, which an answer refers to by path. */
#include "backend/worker/host_calls.h"
#include "backend/worker/http/heavy.h"
#include "backend/worker/routes/routes.h"
#include "backend/worker/sql.h"

#include <string.h>

#define IMAGE_MEBIBYTES_MAX 20
#define CHUNK_BYTES (1024 * 1024)

/* Only types that a browser draws without running anything. In a signature, ? is any byte. */
static const struct {
    const char *signature;
    const char *media;
} FORMATS[] = {
    { "\x89PNG\r\n\x1a\n", "image/png" },
    { "\xff\xd8\xff", "image/jpeg" },
    { "GIF87a", "image/gif" },
    { "GIF89a", "image/gif" },
    { "RIFF????WEBP", "image/webp" },
    { "????ftypavif", "image/avif" },
};

static const char *media_detect(const char *bytes, gsize length)
{
    for (gsize index = 0; index < G_N_ELEMENTS(FORMATS); index++) {
        const char *signature = FORMATS[index].signature;
        gsize at = 0;
        while (signature[at] && at < length && (signature[at] == '?' || signature[at] == bytes[at]))
            at++;
        if (!signature[at])
            return FORMATS[index].media;
    }
    return NULL;
}

static bool chunk_take(Request *req, json_t *chunk, GError **error);

/* `kept` is the session's place, with the file's `path` and the `chunks` read so far. */
static bool chunk_ask(Request *req)
{
    json_int_t count = (json_int_t)json_array_size(json_object_get(req->kept, "chunks"));
    json_t *args = json_pack("{s:s, s:I, s:i}", "path", field_str(req->kept, "path"), "offset",
                             count * CHUNK_BYTES, "limit", CHUNK_BYTES);
    return bridge_call(req, req->kept, "file_read", args, chunk_take);
}

static bool image_reply(Request *req, const json_t *chunks)
{
    g_autoptr(GString) image = g_string_new(NULL);
    size_t index;
    json_t *chunk;
    json_array_foreach(chunks, index, chunk) {
        gsize length;
        g_autofree char *bytes = (char *)g_base64_decode(json_string_value(chunk), &length);
        g_string_append_len(image, bytes, (gssize)length);
    }
    req->is_immutable = field_str(req->args, "version") != NULL;
    return request_reply_bytes(req, field_str(req->kept, "media"), image->str, image->len);
}

static bool first_chunk_check(Request *req, const char *payload, gint64 size, GError **error)
{
    const char *path = field_str(req->kept, "path");
    gsize length;
    g_autofree char *bytes = (char *)g_base64_decode(payload, &length);
    const char *media = media_detect(bytes, length);
    if (!media)
        return fail_field(error, "path", "%s is not a PNG, JPEG, GIF, WebP or AVIF image", path);
    if (size > IMAGE_MEBIBYTES_MAX * 1024L * 1024)
        return fail_field(error, "path", "%s is larger than %d MiB", path, IMAGE_MEBIBYTES_MAX);
    field_set_str(req->kept, "media", media);
    field_set_int(req->kept, "size", size);
    return true;
}

static bool chunk_take(Request *req, json_t *chunk, GError **error)
{
    json_t *chunks = json_object_get(req->kept, "chunks");
    const char *payload = field_str_or(chunk, "payload", "");
    gint64 size = field_int(chunk, "size");
    if (json_array_size(chunks) == 0 && !first_chunk_check(req, payload, size, error))
        return false;
    if (size != field_int(req->kept, "size"))
        return fail(error, ERROR_CONFLICT, "The image changed while it was being read");

    json_array_append_new(chunks, json_string_nocheck(payload));
    bool is_whole = (gint64)json_array_size(chunks) * CHUNK_BYTES >= size;
    return is_whole ? image_reply(req, chunks) : chunk_ask(req);
}

static char *path_resolve(const json_t *place, const char *path)
{
    if (g_str_has_prefix(path, "~/"))
        return g_build_filename(field_str_or(place, "home", "/"), path + 1, NULL);
    return g_canonicalize_filename(path, field_str(place, "folder"));
}

static bool local_image_get(Request *req, GError **error)
{
    if (!heavy_begin(req, error))
        return false;
    req->kept = sql_read(req, req->route->sql, req->args, error);
    if (!req->kept)
        return false;
    g_autofree char *path = path_resolve(req->kept, field_str(req->args, "path"));
    field_set_str(req->kept, "path", path);
    json_object_set_new(req->kept, "chunks", json_array());
    return chunk_ask(req);
}

const Route local_image_routes[] = {
    { .method = HTTP_GET,
      .path = "/sessions/{session}/image",
      .summary = "Read a PNG, JPEG, GIF, WebP or AVIF file on the session's host",
      .access = ACCESS_USER,
      .query =
          FIELDS(FIELD_TEXT("path", 1, PATH_CHARS_MAX,
                            .doc = "Absolute, under ~/, or from the session's folder"),
                 FIELD_TEXT("version", 1, 100, .optional = true,
                            .doc = "Any text. With it, a browser may keep the reply for an hour")),
      .media = "image/*",
      .sql = "api.session_place",
      .handler = local_image_get },
    { 0 },
};
