/* Bearer tokens: a user's API tokens, and share links. */
#include "backend/store/secrets.h"
#include "backend/worker/http/guards.h"
#include "backend/worker/routes/routes.h"
#include "backend/worker/sql.h"

/* Only a hash is stored, so a repeat with the same Idempotency-Key derives the token again. */
static json_t *credential_add(Request *req, GError **error)
{
    g_autofree char *once = request_once(req);
    g_autofree char *token = token_derive(req->secret, once);
    g_autofree char *hash = token_hash(token);
    field_set_str(req->args, "secret_hash", hash);
    json_t *added = sql_change(req, req->route->sql, req->args, error);
    if (added)
        field_set_str(added, "token", token);
    return added;
}

static bool token_add(Request *req, GError **error)
{
    g_autoptr(json_t) token = credential_add(req, error);
    return token && request_reply(req, token);
}

static bool link_add(Request *req, GError **error)
{
    g_autoptr(json_t) link = credential_add(req, error);
    if (!link)
        return false;
    /* In the fragment, which browsers send to no server. */
    g_autofree char *url =
        g_strconcat(guards_public_url(), "/shared#", field_str(link, "token"), NULL);
    field_set_str(link, "url", url);
    return request_reply(req, link);
}

const Route token_routes[] = {
    { .method = HTTP_POST,
      .path = "/tokens",
      .summary = "Make an API token",
      .access = ACCESS_SIGNED_IN,
      .body = FIELDS(FIELD_TEXT("name", 1, NAME_CHARS_MAX)),
      .reply = "Token",
      .creates = true,
      .sql = "api.token_add",
      .handler = token_add },
    { .method = HTTP_GET,
      .path = "/tokens",
      .summary = "List your API tokens",
      .access = ACCESS_SIGNED_IN,
      .query = FIELDS(PAGE_FIELDS),
      .reply = "Token",
      .list = true,
      .sql = "api.token_list" },
    { .method = HTTP_DELETE,
      .path = "/tokens/{token}",
      .summary = "Revoke an API token",
      .access = ACCESS_SIGNED_IN,
      .sql = "api.token_remove" },
    { .method = HTTP_POST,
      .path = "/sessions/{session}/links",
      .summary = "Make a share link",
      .access = ACCESS_USER,
      .body = FIELDS(FIELD_CHOICE("access", CHOICES("watch", "drive")),
                     FIELD_BOOL("can_approve", .optional = true),
                     FIELD_TIME("expires_at", .optional = true)),
      .reply = "Link",
      .creates = true,
      .sql = "api.link_add",
      .handler = link_add },
    { .method = HTTP_DELETE,
      .path = "/links/{link}",
      .summary = "Revoke a share link",
      .access = ACCESS_USER,
      .sql = "api.link_remove" },
    { 0 },
};
