#include "backend/conductor/commands.h"

#include "backend/conductor/links/bridges.h"
#include "backend/conductor/links/ptyd.h"
#include "backend/conductor/sessions/delivery.h"
#include "backend/conductor/sessions/launch.h"
#include "backend/conductor/sessions/registry.h"
#include "ptyd/lib/terminal_limits.h"

#define PATH_CHARS_MAX 4096
#define PAYLOAD_CHARS_MAX (2 * 1024 * 1024)

static void reply_relay(Message *reply, const GError *error, void *call)
{
    call_finish(call, reply ? reply->json : NULL, error);
}

static json_t *health(G_GNUC_UNUSED Call *call, GError **error)
{
    if (!ptyd_is_connected())
        return fail(error, ERROR_UNAVAILABLE, "The host's keeper or engine does not answer");
    return json_object();
}

static json_t *account(Call *call, G_GNUC_UNUSED GError **error)
{
    bridge_account_get(field_str(call->args, "user_id"), reply_relay, call);
    return CALL_DEFERRED;
}

static void on_bridge_reply(Message *reply, const GError *error, void *call)
{
    gsize length = 0;
    const guint8 *bytes = reply ? g_bytes_get_data(reply->payload, &length) : NULL;
    g_autofree char *payload = length > 0 ? g_base64_encode(bytes, length) : NULL;
    if (reply)
        field_set_str(reply->json, "payload", payload);
    reply_relay(reply, error, call);
}

/* Redis carries only text, so a payload travels as base64 both ways. */
static json_t *bridge(Call *call, G_GNUC_UNUSED GError **error)
{
    gsize length;
    guint8 *bytes = g_base64_decode(field_str_or(call->args, "payload", ""), &length);
    g_autoptr(GBytes) payload = g_bytes_new_take(bytes, length);
    bridge_call(field_str(call->args, "user_id"), field_str(call->args, "name"),
                json_incref(json_object_get(call->args, "args")), payload, on_bridge_reply, call);
    return CALL_DEFERRED;
}

/* The login environment stays on the host. */
static void on_launch_checked(Message *reply, const GError *error, void *call)
{
    g_autoptr(json_t) result =
        json_pack("{s:s?}", "folder", reply ? field_str(reply->json, "folder") : NULL);
    call_finish(call, result, error);
}

static json_t *launch_check_run(Call *call, GError **error)
{
    launch_check(field_str(call->args, "user_id"), call->args, on_launch_checked, call, error);
    return CALL_DEFERRED;
}

static json_t *settle(Call *call, GError **error)
{
    g_autoptr(GError) cause = NULL;
    Session *session = sessions_load(field_str(call->args, "session"), &cause);
    if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
    if (!session)
        return *error ? NULL : json_object();
    session->settle_calls = g_slist_prepend(session->settle_calls, call);
    return CALL_DEFERRED;
}

static json_t *interrupt(Call *call, GError **error)
{
    Session *session = sessions_find(field_str(call->args, "session"));
    if (session && !ptyd_is_connected())
        return fail(error, ERROR_UNAVAILABLE, "The host's engine is restarting. Try again");
    /* The turn to be stopped may have ended by itself, and the prompt's own turn begun. */
    if (session && !delivery_has_taken(session, field_str(call->args, "for_prompt")))
        delivery_stop(session, field_str(call->args, "once"));
    return json_object();
}

const Command *const CONDUCTOR_COMMANDS[] = {
    &(Command){ "health", NULL, health },
    &(Command){ "account", FIELDS(FIELD_UUID("user_id")), account },
    &(Command){ "bridge",
                FIELDS(FIELD_UUID("user_id"), FIELD_TEXT("name", 1, 40), FIELD_OBJECT("args"),
                       FIELD_TEXT("payload", 0, PAYLOAD_CHARS_MAX, .optional = true)),
                bridge },
    &(Command){ "launch_check",
                FIELDS(FIELD_UUID("user_id"), FIELD_TEXT("folder", 1, PATH_CHARS_MAX),
                       FIELD_TEXT("kind", 1, 20), FIELD_UUID("profile_id", .optional = true)),
                launch_check_run },
    &(Command){ "settle", FIELDS(FIELD_UUID("session")), settle },
    &(Command){ "interrupt",
                FIELDS(FIELD_UUID("session"), FIELD_TEXT("once", 1, ONCE_CHARS_MAX),
                       FIELD_UUID("for_prompt", .optional = true)),
                interrupt },
    NULL,
};
