#include "backend/worker/http/request.h"

#include "backend/store/secrets.h"
#include "backend/worker/http/wire.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define SEND_SECONDS 10

static const struct {
    int status;
    const char *title;
} PROBLEMS[] = {
    [ERROR_INTERNAL] = { 500, "Internal Server Error" },
    [ERROR_MALFORMED] = { 400, "Bad Request" },
    [ERROR_INVALID] = { 422, "Unprocessable Content" },
    [ERROR_UNAUTHORIZED] = { 401, "Unauthorized" },
    [ERROR_FORBIDDEN] = { 403, "Forbidden" },
    [ERROR_NOT_FOUND] = { 404, "Not Found" },
    [ERROR_METHOD] = { 405, "Method Not Allowed" },
    [ERROR_CONFLICT] = { 409, "Conflict" },
    [ERROR_TOO_LARGE] = { 413, "Content Too Large" },
    [ERROR_THROTTLED] = { 429, "Too Many Requests" },
    [ERROR_UNAVAILABLE] = { 503, "Service Unavailable" },
};

Request *request_take(FCGX_Request *fcgi)
{
    Request *req = g_atomic_rc_box_new0(Request);
    req->params = g_strdupv(fcgi->envp);
    req->headers = g_string_new(NULL);
    req->body = g_string_new(NULL);

    char piece[16 * 1024];
    for (int count; (count = FCGX_GetStr(piece, sizeof piece, fcgi->in)) > 0;) {
        if (req->body->len <= BODY_BYTES_MAX)
            g_string_append_len(req->body, piece, count);
    }

    req->fd = fcgi->ipcFd;
    req->id = fcgi->requestId;
    fcgi->ipcFd = -1;
    FCGX_Free(fcgi, false);
    return req;
}

Request *request_ref(Request *req)
{
    return g_atomic_rc_box_acquire(req);
}

static void request_clear(void *data)
{
    Request *req = data;
    if (req->fd >= 0)
        close(req->fd);
    if (req->release)
        req->release(req->held);
    g_strfreev(req->params);
    g_string_free(req->body, true);
    g_string_free(req->headers, true);
    json_decref(req->args);
    json_decref(req->kept);
    g_free(req->secret);
    g_free(req->secret_hash);
}

void request_unref(Request *req)
{
    g_atomic_rc_box_release_full(req, request_clear);
}

const char *request_param(const Request *req, const char *name)
{
    const char *value = g_environ_getenv(req->params, name);
    return value && *value ? value : NULL;
}

char *request_once(const Request *req)
{
    const char *key = request_param(req, "HTTP_IDEMPOTENCY_KEY");
    return key ? token_derive(req->secret_hash, key) : token_new();
}

static void bytes_send(int fd, const GString *out)
{
    ssize_t sent = send(fd, out->str, out->len, MSG_DONTWAIT);
    gsize at = MAX(sent, 0);
    if (at == out->len)
        return;
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){ SEND_SECONDS },
               sizeof(struct timeval));
    while (at < out->len && (sent = send(fd, out->str + at, out->len - at, 0)) > 0)
        at += sent;
}

static void response_send(Request *req, const char *status, const char *media, const char *bytes,
                          gsize length)
{
    g_string_append_printf(req->headers, "Status: %s\r\nCache-Control: %s\r\n", status,
                           req->is_immutable ? "private, max-age=3600, immutable" : "no-store");
    if (media)
        g_string_append_printf(req->headers, "Content-Type: %s\r\nContent-Length: %zu\r\n", media,
                               length);
    g_string_append(req->headers, "\r\n");

    g_autoptr(GString) out = g_string_sized_new(req->headers->len + length + 64);
    wire_append(out, req->id, req->headers->str, req->headers->len);
    wire_append(out, req->id, bytes, length);
    wire_append_end(out, req->id);
    bytes_send(req->fd, out);
    close(req->fd);
    req->fd = -1;
}

bool request_reply_bytes(Request *req, const char *media, const char *bytes, gsize length)
{
    if (req->route->reply || req->route->media)
        response_send(req, req->route->creates ? "201 Created" : "200 OK", media, bytes, length);
    else
        response_send(req, "204 No Content", NULL, NULL, 0);
    return true;
}

bool request_reply(Request *req, const json_t *json)
{
    g_autofree char *text = json_to_string(json);
    return request_reply_bytes(req, "application/json", text, strlen(text));
}

void request_fail(Request *req, const GError *error)
{
    ErrorCode code = error_code(error);
    const char *detail = error->message;
    if (code == ERROR_INTERNAL) {
        g_warning("%s failed: %s", req->route ? req->route->path : "A request", error->message);
        detail = "cterm hit a fault of its own. The worker's log has the cause";
    }
    if (code == ERROR_UNAUTHORIZED)
        g_string_append(req->headers, "WWW-Authenticate: Bearer\r\n");
    if (code == ERROR_THROTTLED || code == ERROR_UNAVAILABLE)
        g_string_append_printf(req->headers, "Retry-After: %d\r\n", MAX(req->retry_seconds, 1));

    g_autoptr(json_t) problem = json_pack("{s:s, s:i, s:s, s:o}", "title", PROBLEMS[code].title,
                                          "status", PROBLEMS[code].status, "code",
                                          error_code_name(code), "detail", json_text(detail, -1));
    field_set_str(problem, "field", error_field(error));
    g_autofree char *text = json_to_string(problem);
    g_autofree char *status = g_strdup_printf("%d %s", PROBLEMS[code].status, PROBLEMS[code].title);
    response_send(req, status, "application/problem+json", text, strlen(text));
}
