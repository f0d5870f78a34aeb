#include "backend/store/secrets.h"
#include "backend/worker/host_calls.h"
#include "backend/worker/routes/routes.h"
#include "backend/worker/sql.h"
#include "backend/worker/streams/stream.h"
#include "ptyd/lib/terminal_limits.h"

#include <sodium.h>
#include <string.h>

#define SEAL_CHARS 22
#define COUNTER_MAX 9007199254740991
#define FIELD_TICKET FIELD_TEXT("ticket", 1, TICKET_CHARS_MAX)

/* Row policies cannot guard ptyd, so the route's SQL is asked first. Takes `args`. */
static bool engine_call(Request *req, const char *name, json_t *args, HostStep then, GError **error)
{
    g_autoptr(json_t) owned = args;
    g_autoptr(json_t) target = sql_read(req, req->route->sql, req->args, error);
    if (!target)
        return false;
    field_set_str(args, "pty", field_str(target, "pty_id"));
    return host_call(req, (HostCall){ field_str(target, "host_id"), PART_ENGINE, name,
                                      g_steal_pointer(&owned), then });
}

static json_t *fields_pick(const json_t *from, const char *const *names)
{
    json_t *picked = json_object();
    for (; *names; names++)
        json_object_set(picked, *names, json_object_get(from, *names));
    return picked;
}

static bool input_write(Request *req, GError **error)
{
    g_autofree char *once = request_once(req);
    json_t *args = fields_pick(req->args, CHOICES("text"));
    field_set_str(args, "once", once);
    /* Keys may hold NUL, which PostgreSQL refuses. */
    json_object_del(req->args, "text");
    return engine_call(req, "write", args, NULL, error);
}

static bool screen_reply(Request *req, json_t *screen, G_GNUC_UNUSED GError **error)
{
    g_autoptr(json_t) reply = fields_pick(screen, CHOICES("lines", "cols", "rows"));
    return request_reply(req, reply);
}

static bool screen_get(Request *req, GError **error)
{
    return engine_call(req, "screen", json_object(), screen_reply, error);
}

static bool size_set(Request *req, GError **error)
{
    return engine_call(req, "resize", fields_pick(req->args, CHOICES("cols", "rows")), NULL, error);
}

static bool ticket_reply(Request *req, json_t *attached, G_GNUC_UNUSED GError **error)
{
    g_autoptr(json_t) reply = fields_pick(attached, CHOICES("cols", "rows"));
    json_object_update(reply, req->kept);
    return request_reply(req, reply);
}

/* A ticket is its host's id, a proof and a seal: any worker can check and route it by itself. */
static char *ticket_new(const char *host_id, const char *proof)
{
    g_autofree char *label = g_strconcat(host_id, ".", proof, NULL);
    g_autofree char *seal = token_derive("ticket", label);
    return g_strdup_printf("%s.%.*s", label, SEAL_CHARS, seal + strlen(TOKEN_PREFIX));
}

static bool terminal_attach(Request *req, GError **error)
{
    g_autoptr(json_t) target = sql_read(req, req->route->sql, req->args, error);
    if (!target)
        return false;

    const char *host_id = field_str(target, "host_id");
    g_autofree char *label =
        g_strconcat(field_str(target, "pty_id"), field_str(req->args, "viewer"), NULL);
    g_autofree char *proof = token_derive(req->secret, label);
    g_autofree char *ticket = ticket_new(host_id, proof);
    g_autofree char *topic =
        stream_terminal_topic(field_str(target, "credential_id"), field_str(req->args, "stream"));
    bool can_type = field_bool(target, "can_type");
    req->kept = json_pack("{s:s, s:b, s:i}", "ticket", ticket, "can_type", can_type,
                          "lease_seconds", VIEWER_LEASE_SECONDS);

    json_t *args =
        json_pack("{s:s, s:s, s:s, s:s, s:s, s:b, s:b}", "pty", field_str(target, "pty_id"),
                  "viewer", field_str(req->args, "viewer"), "ticket", ticket, "topic", topic,
                  "user_id", field_str(target, "user_id"), "can_type", can_type, "fresh",
                  field_bool(req->args, "fresh"));
    return host_call(req, (HostCall){ host_id, PART_ENGINE, "attach", args, ticket_reply });
}

/* The engine knows whether the ticket's lease still runs. */
static bool ticket_call(Request *req, const char *name, GError **error)
{
    const char *ticket = field_str(req->args, "ticket");
    g_auto(GStrv) parts = g_strsplit(ticket, ".", 3);
    g_autofree char *genuine = g_strv_length(parts) == 3 ? ticket_new(parts[0], parts[1]) : NULL;
    if (!genuine || strlen(genuine) != strlen(ticket)
        || sodium_memcmp(genuine, ticket, strlen(ticket)) != 0)
        return fail(error, ERROR_NOT_FOUND,
                    "The ticket does not come from attaching to a terminal");
    return host_call(
        req, (HostCall){ parts[0], PART_ENGINE, name, json_incref(req->args), .caller = ticket });
}

static bool keys_type(Request *req, GError **error)
{
    return ticket_call(req, "keys", error);
}

static bool frames_ack(Request *req, GError **error)
{
    return ticket_call(req, "ack", error);
}

static bool terminal_detach(Request *req, GError **error)
{
    return ticket_call(req, "detach", error);
}

const Route terminal_routes[] = {
    { .method = HTTP_POST,
      .path = "/terminal/keys",
      .summary = "Type into an attached terminal",
      .access = ACCESS_PUBLIC,
      .body = FIELDS(FIELD_TICKET, FIELD_INT("seq", 1, COUNTER_MAX),
                     FIELD_KEYS("text", 1, KEYS_CHARS_MAX),
                     FIELD_BOOL("binary", .optional = true, .doc = "Each character is one byte")),
      .handler = keys_type },
    { .method = HTTP_POST,
      .path = "/terminal/acks",
      .summary = "Say which frames have been drawn",
      .access = ACCESS_PUBLIC,
      .body = FIELDS(FIELD_TICKET, FIELD_INT("frame", 1, COUNTER_MAX)),
      .handler = frames_ack },
    { .method = HTTP_POST,
      .path = "/terminal/detach",
      .summary = "End a ticket's lease",
      .access = ACCESS_PUBLIC,
      .body = FIELDS(FIELD_TICKET),
      .handler = terminal_detach },
    { .method = HTTP_POST,
      .path = "/sessions/{session}/terminal",
      .summary = "Attach a viewer to the terminal, or renew its lease",
      .access = ACCESS_USER_OR_LINK,
      .body = FIELDS(FIELD_UUID("stream"), FIELD_UUID("viewer"),
                     FIELD_BOOL("fresh", .optional = true, .doc = "Send a snapshot again")),
      .reply = "TerminalTicket",
      .sql = "api.session_to_watch",
      .handler = terminal_attach },
    { .method = HTTP_POST,
      .path = "/sessions/{session}/input",
      .summary = "Type raw keys",
      .access = ACCESS_USER,
      .body = FIELDS(FIELD_KEYS("text", 1, KEYS_CHARS_MAX)),
      .sql = "api.session_to_drive",
      .handler = input_write },
    { .method = HTTP_GET,
      .path = "/sessions/{session}/screen",
      .summary = "Read the screen as plain text",
      .access = ACCESS_USER_OR_LINK,
      .reply = "Screen",
      .sql = "api.session_to_watch",
      .handler = screen_get },
    { .method = HTTP_PUT,
      .path = "/sessions/{session}/size",
      .summary = "Resize the terminal",
      .access = ACCESS_USER,
      .body = FIELDS(FIELD_INT("cols", COLS_MIN, COLS_MAX), FIELD_INT("rows", ROWS_MIN, ROWS_MAX)),
      .reply = "TerminalSize",
      .sql = "api.session_to_drive",
      .handler = size_set },
    { 0 },
};
