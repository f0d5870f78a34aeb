#include "backend/store/secrets.h"
#include "backend/worker/host_calls.h"
#include "backend/worker/http/guards.h"
#include "backend/worker/routes/routes.h"
#include "backend/worker/sql.h"

#define THROTTLE_SECONDS 60

static bool me_reply(Request *req, json_t *account, G_GNUC_UNUSED GError **error)
{
    if (account)
        json_object_set(req->kept, "home", json_object_get(account, "home"));
    return request_reply(req, req->kept);
}

/* A user's Unix account is made when it is first needed, which is here. */
static bool me_get(Request *req, GError **error)
{
    g_autoptr(json_t) no_args = json_object();
    req->kept = sql_read(req, "api.me", no_args, error);
    if (!req->kept)
        return false;
    g_autoptr(json_t) host =
        field_str(req->kept, "home") ? NULL : sql_read(req, "api.host_to_use", no_args, NULL);
    if (!host)
        return me_reply(req, NULL, error);
    json_t *args = json_pack("{s:s}", "user_id", field_str(host, "user_id"));
    return host_call(req, (HostCall){ field_str(host, "host_id"), PART_CONDUCTOR, "account", args,
                                      me_reply, .may_fail = true });
}

static bool sign_in_finish(Request *req, const char *user_id, GError **error)
{
    g_autofree char *secret = token_new();
    g_autofree char *hash = token_hash(secret);
    g_autoptr(json_t) args = json_pack("{s:s, s:s, s:s?}", "user_id", user_id, "secret_hash", hash,
                                       "address", request_param(req, "REMOTE_ADDR"));
    g_autoptr(json_t) done = sql_read(req, "api.sign_in_finish", args, error);
    if (!done)
        return false;
    guards_set_cookie(req, secret);
    req->secret_hash = g_steal_pointer(&hash);
    return me_get(req, error);
}

static bool sign_in(Request *req, GError **error)
{
    const char *address = request_param(req, "REMOTE_ADDR");
    g_autoptr(json_t) args = json_pack("{s:s, s:s}", "name", field_str(req->args, "name"),
                                       "address", address ? address : "");
    req->retry_seconds = THROTTLE_SECONDS;
    g_autoptr(json_t) user = sql_read(req, "api.sign_in_begin", args, error);
    if (!user)
        return false;
    if (!password_verify(field_str(user, "hash"), field_str(req->args, "password")))
        return fail(error, ERROR_UNAUTHORIZED, "The name or the password is wrong");
    return sign_in_finish(req, field_str(user, "id"), error);
}

static bool setup(Request *req, GError **error)
{
    g_autofree char *link_hash = token_hash(field_str(req->args, "token"));
    g_autoptr(json_t) args =
        json_pack("{s:s, s:s}", "link_hash", link_hash, "name", field_str(req->args, "name"));
    /* Checked before the password is hashed, so that strangers cannot make the server work. */
    g_autoptr(json_t) is_open = sql_read(req, "api.setup_check", args, error);
    g_autofree char *hash = is_open ? password_hash(field_str(req->args, "password"), error) : NULL;
    if (!hash)
        return false;
    field_set_str(args, "password_hash", hash);
    g_autoptr(json_t) user = sql_read(req, "api.setup", args, error);
    return user && sign_in_finish(req, field_str(user, "id"), error);
}

static bool sign_out(Request *req, GError **error)
{
    guards_set_cookie(req, NULL);
    return sql_answer(req, "api.sign_out", error);
}

const Route sign_in_routes[] = {
    { .method = HTTP_POST,
      .path = "/setup",
      .summary = "Make the first admin with the token of the link that `cterm up` printed",
      .access = ACCESS_PUBLIC,
      .body = FIELDS(FIELD_TEXT("token", 1, NAME_CHARS_MAX), FIELD_TEXT("name", 1, NAME_CHARS_MAX),
                     FIELD_TEXT("password", PASSWORD_CHARS_MIN, PASSWORD_CHARS_MAX)),
      .reply = "Me",
      .creates = true,
      .handler = setup },
    { .method = HTTP_POST,
      .path = "/sign-in",
      .summary = "Sign in, and get the cookie",
      .access = ACCESS_PUBLIC,
      .body = FIELDS(FIELD_TEXT("name", 1, NAME_CHARS_MAX),
                     FIELD_TEXT("password", 1, PASSWORD_CHARS_MAX)),
      .reply = "Me",
      .handler = sign_in },
    { .method = HTTP_POST,
      .path = "/sign-out",
      .summary = "End this sign-in, with its streams and terminals",
      .access = ACCESS_SIGNED_IN,
      .handler = sign_out },
    { .method = HTTP_GET,
      .path = "/me",
      .summary = "Say who you are",
      .access = ACCESS_USER,
      .reply = "Me",
      .handler = me_get },
    { 0 },
};
