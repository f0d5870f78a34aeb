#include "backend/worker/http/router.h"

#include "backend/store/secrets.h"
#include "backend/worker/http/guards.h"
#include "backend/worker/routes/routes.h"
#include "backend/worker/sql.h"
#include "ptyd/lib/uuid.h"

#include <string.h>

#define IDEMPOTENCY_KEY_BYTES_MAX 255
#define BODY_VALUES_MAX 5000

const char *method_name(Method method)
{
    static const char *const names[] = {
        [HTTP_GET] = "GET",     [HTTP_POST] = "POST",     [HTTP_PUT] = "PUT",
        [HTTP_PATCH] = "PATCH", [HTTP_DELETE] = "DELETE",
    };
    return names[method];
}

bool router_check_routes(GError **error)
{
    for (const Route *const *table = ROUTE_TABLES; *table; table++) {
        for (const Route *route = *table; route->path; route++) {
            if (!route->access || !route->summary || !(route->sql || route->handler))
                return fail(error, ERROR_INTERNAL, "%s %s lacks its access, summary or answer",
                            method_name(route->method), route->path);
        }
    }
    return true;
}

/* With `args`, also collects the path's ids. */
static bool path_matches(const char *pattern, const char *path, json_t *args)
{
    while (*pattern) {
        if (*pattern != '{') {
            if (*pattern++ != *path++)
                return false;
            continue;
        }
        gsize name_length = strcspn(++pattern, "}");
        gsize length = strcspn(path, "/");
        g_autofree char *id = g_ascii_strdown(path, length);
        if (!uuid_is_valid(id))
            return false;
        if (args)
            json_object_setn_new(args, pattern, name_length, json_string(id));
        pattern += name_length + 1;
        path += length;
    }
    return *path == '\0';
}

static const Route *route_find(Request *req, const char *path, GError **error)
{
    const char *method = request_param(req, "REQUEST_METHOD");
    g_autoptr(GString) allowed = g_string_new(NULL);
    for (const Route *const *table = ROUTE_TABLES; *table; table++) {
        for (const Route *route = *table; route->path; route++) {
            if (!path_matches(route->path, path, NULL))
                continue;
            if (g_strcmp0(method, method_name(route->method)) == 0)
                return route;
            g_string_append_printf(allowed, "%s%s", allowed->len ? ", " : "",
                                   method_name(route->method));
        }
    }
    if (allowed->len == 0)
        return fail(error, ERROR_NOT_FOUND,
                    "There is no such call, or an id in its path is not a UUID");
    g_string_append_printf(req->headers, "Allow: %s\r\n", allowed->str);
    return fail(error, ERROR_METHOD, "This path takes only %s", allowed->str);
}

static json_t *query_read(const Field *fields, const char *query, GError **error)
{
    g_autoptr(json_t) args = json_object();
    g_auto(GStrv) pairs = g_strsplit(query, "&", -1);
    for (char **pair = pairs; *pair; pair++) {
        if (**pair == '\0')
            continue;
        g_auto(GStrv) parts = g_strsplit(g_strdelimit(*pair, "+", ' '), "=", 2);
        const Field *field = fields_find(fields, parts[0]);
        if (!field)
            return fail_field(error, parts[0], "%s is not a parameter of this call", parts[0]);
        g_autofree char *value = g_uri_unescape_string(parts[1] ? parts[1] : "", NULL);
        if (!value)
            return fail_field(error, field->name, "%s holds a NUL or a broken %% escape",
                              field->name);
        if (!field_add_from_text(field, args, value, error))
            return NULL;
    }
    return fields_check(fields, args, error) ? g_steal_pointer(&args) : NULL;
}

static json_t *body_read(const Request *req, GError **error)
{
    if (req->body->len > BODY_BYTES_MAX)
        return fail(error, ERROR_TOO_LARGE, "The body is larger than %d MiB", BODY_BYTES_MAX >> 20);
    if (req->route->takes_bytes)
        return json_object();

    if (json_count_values(req->body->str, req->body->len) > BODY_VALUES_MAX)
        return fail(error, ERROR_TOO_LARGE, "The body has more than %d values", BODY_VALUES_MAX);

    /* Windows tools start UTF-8 files with a byte order mark. */
    gsize skipped = g_str_has_prefix(req->body->str, "\xEF\xBB\xBF") ? 3 : 0;
    g_autoptr(json_t) args =
        req->body->len ? json_parse(req->body->str + skipped, req->body->len - skipped, error)
                       : json_object();
    return args && fields_check(req->route->body, args, error) ? g_steal_pointer(&args) : NULL;
}

static bool args_read(Request *req, const char *path, const char *query, GError **error)
{
    req->args = query_read(req->route->query, query, error);
    g_autoptr(json_t) body = req->args ? body_read(req, error) : NULL;
    if (!body)
        return false;
    json_object_update(req->args, body);
    path_matches(req->route->path, path, req->args);

    const char *key = request_param(req, "HTTP_IDEMPOTENCY_KEY");
    if (key && (strlen(key) > IDEMPOTENCY_KEY_BYTES_MAX || !g_str_is_ascii(key)))
        return fail_field(error, "Idempotency-Key",
                          "Idempotency-Key takes at most %d ASCII characters",
                          IDEMPOTENCY_KEY_BYTES_MAX);
    return true;
}

static bool caller_read(Request *req, GError **error)
{
    if (req->route->access == ACCESS_PUBLIC)
        return true;
    req->secret = guards_read_secret(req);
    if (!req->secret)
        return fail(error, ERROR_UNAUTHORIZED, "Sign in, or send a token as Authorization: Bearer");
    req->secret_hash = token_hash(req->secret);
    return true;
}

static bool request_run(Request *req, GError **error)
{
    if (!guards_check(req, error))
        return false;
    const char *uri = request_param(req, "REQUEST_URI");
    if (!uri || !g_str_has_prefix(uri, API_PREFIX "/"))
        return fail(error, ERROR_NOT_FOUND, "Every call starts with " API_PREFIX);

    g_auto(GStrv) parts = g_strsplit(uri + strlen(API_PREFIX), "?", 2);
    req->route = route_find(req, parts[0], error);
    if (!req->route || !caller_read(req, error)
        || !args_read(req, parts[0], parts[1] ? parts[1] : "", error))
        return false;
    if (req->route->handler)
        return req->route->handler(req, error);
    return sql_answer(req, req->route->sql, error);
}

void router_dispatch(Request *req)
{
    g_autoptr(GError) error = NULL;
    if (!request_run(req, &error))
        request_fail(req, error);
}
