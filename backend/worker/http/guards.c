#include "backend/worker/http/guards.h"

#include "backend/store/secrets.h"

#include <string.h>

/* The server ends a sign-in after 30 days without use; this is only the browser's limit. */
#define COOKIE_SECONDS (400 * 24 * 3600)

static char *public_url;
static GUri *public_uri, *session_uri;
static char *cookie_prefix;

static GUri *uri_parse(const char *text, GError **error)
{
    return g_uri_parse(text, G_URI_FLAGS_SCHEME_NORMALIZE | G_URI_FLAGS_ENCODED, error);
}

bool guards_init(const char *url, const char *session_url, GError **error)
{
    public_uri = uri_parse(url, error);
    session_uri = public_uri ? uri_parse(session_url ? session_url : url, error) : NULL;
    if (!session_uri)
        return false;
    if (!g_uri_get_host(public_uri))
        return fail(error, ERROR_INVALID, "The address %s names no host", url);
    public_url = g_strndup(url, strlen(url) - g_str_has_suffix(url, "/"));

    /* Cookies ignore ports, so instances on one machine need different names. */
    g_autofree char *token = token_derive("", "cookie name");
    g_autofree char *hash = token_hash(token);
    cookie_prefix = g_strdup_printf("cterm_%.8s=", hash);
    return true;
}

const char *guards_public_url(void)
{
    return public_url;
}

static bool uris_share_origin(GUri *left, GUri *right)
{
    return left && right && g_uri_get_host(left)
           && g_ascii_strcasecmp(g_uri_get_host(left), g_uri_get_host(right)) == 0
           && g_uri_get_port(left) == g_uri_get_port(right)
           && strcmp(g_uri_get_scheme(left), g_uri_get_scheme(right)) == 0;
}

/* Another site can point a name of its own at this server, but not an address. */
static bool host_is_ours(const char *host)
{
    return host
           && (g_hostname_is_ip_address(host) || g_ascii_strcasecmp(host, "localhost") == 0
               || g_ascii_strcasecmp(host, g_uri_get_host(public_uri)) == 0
               || g_strcmp0(host, g_uri_get_host(session_uri)) == 0);
}

bool guards_check(const Request *req, GError **error)
{
    const char *scheme = request_param(req, "REQUEST_SCHEME");
    g_autofree char *asked =
        g_strconcat(scheme ? scheme : "http", "://", request_param(req, "HTTP_HOST"), NULL);
    g_autoptr(GUri) target = uri_parse(asked, NULL);
    if (!target || !host_is_ours(g_uri_get_host(target)))
        return fail(error, ERROR_FORBIDDEN,
                    "The Host header does not name this server. To use another name, start cterm "
                    "with it as its URL");

    const char *origin_text = request_param(req, "HTTP_ORIGIN");
    g_autoptr(GUri) origin = origin_text ? uri_parse(origin_text, NULL) : NULL;
    if (origin_text && !uris_share_origin(origin, target) && !uris_share_origin(origin, public_uri))
        return fail(error, ERROR_FORBIDDEN, "The Origin header names another site");

    const char *site = request_param(req, "HTTP_SEC_FETCH_SITE");
    if (site && g_strv_contains(CHOICES("cross-site", "same-site"), site))
        return fail(error, ERROR_FORBIDDEN, "The request came from another site");
    return true;
}

char *guards_read_secret(const Request *req)
{
    const char *authorization = request_param(req, "HTTP_AUTHORIZATION");
    const char *bearer = "Bearer ";
    if (authorization && g_ascii_strncasecmp(authorization, bearer, strlen(bearer)) == 0)
        return g_strstrip(g_strdup(authorization + strlen(bearer)));

    const char *header = request_param(req, "HTTP_COOKIE");
    g_auto(GStrv) cookies = g_strsplit(header ? header : "", ";", -1);
    for (char **cookie = cookies; *cookie; cookie++) {
        if (g_str_has_prefix(g_strstrip(*cookie), cookie_prefix))
            return g_strdup(*cookie + strlen(cookie_prefix));
    }
    return NULL;
}

void guards_set_cookie(Request *req, const char *secret)
{
    const char *origin = request_param(req, "HTTP_ORIGIN");
    bool is_secure = g_strcmp0(request_param(req, "REQUEST_SCHEME"), "https") == 0
                     || (origin && g_str_has_prefix(origin, "https:"));
    const char *path = g_uri_get_path(public_uri);
    g_string_append_printf(req->headers,
                           "Set-Cookie: %s%s; Path=%s; Max-Age=%d; HttpOnly; SameSite=Strict%s\r\n",
                           cookie_prefix, secret ? secret : "", *path ? path : "/",
                           secret ? COOKIE_SECONDS : 0, is_secure ? "; Secure" : "");
}
