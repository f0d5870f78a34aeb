#include "backend/conductor/commands.h"

#include "backend/conductor/links/bridges.h"
#include "backend/conductor/links/ptyd.h"
#include "backend/conductor/sessions/delivery.h"
#include "backend/conductor/sessions/launch.h"
#include "backend/conductor/sessions/registry.h"
#include "ptyd/lib/terminal_limits.h"

#define PATH_CHARS_MAX 4096
#define FOLDER_FIELDS FIELDS(FIELD_UUID("user_id"), FIELD_TEXT("path", 1, PATH_CHARS_MAX))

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

static json_t *folder_relay(Call *call, G_GNUC_UNUSED GError **error)
{
    bridge_call(field_str(call->args, "user_id"), call->name,
                json_pack("{s:s}", "path", field_str(call->args, "path")), NULL, reply_relay, call);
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
    if (session)
        delivery_stop(session, field_str(call->args, "once"));
    return json_object();
}

const Command *const CONDUCTOR_COMMANDS[] = {
    &(Command){ "health", NULL, health },
    &(Command){ "account", FIELDS(FIELD_UUID("user_id")), account },
    &(Command){ "folder_list", FOLDER_FIELDS, folder_relay },
    &(Command){ "folder_make", FOLDER_FIELDS, folder_relay },
    &(Command){ "folder_check", FOLDER_FIELDS, folder_relay },
    &(Command){ "launch_check",
                FIELDS(FIELD_UUID("user_id"), FIELD_TEXT("folder", 1, PATH_CHARS_MAX),
                       FIELD_TEXT("kind", 1, 20), FIELD_UUID("profile_id", .optional = true)),
                launch_check_run },
    &(Command){ "settle", FIELDS(FIELD_UUID("session")), settle },
    &(Command){ "interrupt", FIELDS(FIELD_UUID("session"), FIELD_TEXT("once", 1, ONCE_CHARS_MAX)),
                interrupt },
    NULL,
};
