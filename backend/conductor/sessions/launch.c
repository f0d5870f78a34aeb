#include "backend/conductor/sessions/launch.h"

#include "backend/conductor/host.h"
#include "backend/conductor/links/bridges.h"
#include "backend/conductor/links/ptyd.h"
#include "backend/conductor/sessions/restore.h"
#include "backend/conductor/sessions/switching.h"
#include "backend/store/secrets.h"
#include "ptyd/lib/process.h"

#include <string.h>

#define RETRY_MS 300
#define START_COLS 120
#define START_ROWS 40

static json_t *profile_get(const char *user_id, const json_t *wanted, GError **error)
{
    const char *id = field_str(wanted, "profile_id");
    if (!id)
        return json_null();
    return host_sql("profile", json_pack("{s:s, s:s}", "profile_id", id, "user_id", user_id),
                    error);
}

static json_t *profile_env(const json_t *profile, GError **error)
{
    if (json_is_null(profile))
        return json_object();
    g_autofree char *text = secret_unseal(field_str(profile, "sealed_env"), error);
    return text ? json_parse(text, strlen(text), error) : NULL;
}

/* NULL unless the profile has a login of its own. */
static char *own_config_find(const char *user_id, const json_t *profile, const Agent *agent)
{
    const char *home = field_str(bridge_account(user_id), "home");
    if (!agent || !home || !field_bool(profile, "separate_login"))
        return NULL;
    return g_build_filename(home, ".cterm/profiles", field_str(profile, "id"), agent->kind, NULL);
}

bool launch_check(const char *user_id, const json_t *wanted, ChannelReply on_reply, void *data,
                  GError **error)
{
    g_autoptr(json_t) profile = profile_get(user_id, wanted, error);
    json_t *env = profile ? profile_env(profile, error) : NULL;
    if (!env)
        return false;
    const Agent *agent = agent_find(field_str(wanted, "kind"));
    json_t *args =
        json_pack("{s:s, s:s*, s:s+, s:o}", "folder", field_str(wanted, "folder"), "program",
                  agent ? agent->program : NULL, "bin", host.prefix, "/bin", "env", env);
    g_autofree char *own_config = own_config_find(user_id, profile, agent);
    field_set_str(args, "own_config", own_config);
    bridge_call(user_id, "launch_check", args, NULL, on_reply, data);
    return true;
}

bool launch_is_due(const Session *session)
{
    const json_t *run = feed_run(&session->feed);
    return !ptyd_process(session->pty_id) && !field_bool(session->row, "closing")
           && !(field_is(run, "pty_id", session->pty_id) && field_bool(run, "spawned"));
}

void launch_note_running(Session *session)
{
    json_object_set_new(feed_run(&session->feed), "spawned", json_true());
}

static void launch_finish(Session *session, const GError *error)
{
    session->is_launching = false;
    session->launch_ms = host_now_ms();
    g_clear_pointer(&session->spawn, json_decref);
    if (!error)
        launch_note_running(session);
    else if (error_code(error) != ERROR_UNAVAILABLE)
        session->ending = json_pack("{s:s, s:o, s:b}", "reason", "failed", "message",
                                    json_text(error->message, -1), "never_ran", true);
    session_touch(session);
}

static void on_spawned(G_GNUC_UNUSED Message *reply, const GError *error, void *data)
{
    g_autoptr(Session) session = data;
    if (!session->is_dropped)
        launch_finish(session, error);
}

static void on_restored(Session *session, const GError *error)
{
    if (error) {
        launch_finish(session, error);
        return;
    }
    g_autoptr(GError) failure = NULL;
    json_t *args = json_pack("{s:s, s:s, s:O}", "session", session->id, "secret_hash",
                             session->token_hash, "argv", json_object_get(session->spawn, "argv"));
    json_decref(host_sql("start_note", args, &failure));
    if (failure)
        launch_finish(session, failure);
    else
        ptyd_spawn(&(Message){ session->spawn }, on_spawned, session_ref(session));
}

void launch_continue(Session *session)
{
    if (!session->is_prepared)
        return;
    session->is_prepared = false;
    restore_transcript(session, on_restored);
}

static json_t *env_list(json_t *env)
{
    json_t *list = json_array();
    const char *name;
    json_t *value;
    json_object_foreach(env, name, value)
        json_array_append_new(list, json_sprintf("%s=%s", name, json_string_value(value) ?: ""));
    return list;
}

static void session_env_add(const Session *session, json_t *env)
{
    g_autofree char *token = session_token(session);
    field_set_str(env, "TERM", "xterm-256color");
    field_set_str(env, "COLORTERM", "truecolor");
    field_set_str(env, "PWD", field_str(session->row, "folder"));
    field_set_str(env, "CTERM_URL", g_getenv("CTERM_SESSION_URL") ?: process_setting("CTERM_URL"));
    field_set_str(env, "CTERM_TOKEN", token);
    field_set_str(env, "CTERM_SESSION", session->id);
    field_set_str(env, "CTERM_HOOK_SOCKET", process_setting("CTERM_HOOK_SOCKET"));
}

static bool agent_prepare(Session *session, Launch *launch, GError **error)
{
    g_autoptr(json_t) profile = profile_get(session->owner_id, session->row, error);
    if (!profile)
        return false;
    g_autofree char *hook_program = g_build_filename(host.prefix, "libexec/cterm-hook", NULL);
    g_autofree char *own_config = own_config_find(session->owner_id, profile, session->agent);
    launch->hook_program = hook_program;
    launch->own_config = own_config;
    switching_take_over(session);
    session->agent->launch(&session->feed, launch);
    return true;
}

static bool spawn_prepare(Session *session, const json_t *checked, GError **error)
{
    g_autoptr(json_t) argv = json_pack("[s]", field_str(checked, "program"));
    g_autoptr(json_t) env = json_copy(json_object_get(checked, "env"));
    if (!argv || !json_is_object(env))
        return fail(error, ERROR_INTERNAL, "The account's bridge gave no program to start");
    json_object_set_new(session->feed.state, "run", json_pack("{s:s}", "pty_id", session->pty_id));
    session_env_add(session, env);
    /* A shell gets no -l: this is the login environment, and /etc/profile would reset its PATH. */
    Launch launch = { session->row, .default_model = field_str(checked, "default_model"),
                      .argv = argv, .env = env };
    if (session->agent && !agent_prepare(session, &launch, error))
        return false;

    session->spawn = json_pack(
        "{s:s, s:s, s:O, s:o, s:s, s:i, s:i}", "id", session->pty_id, "account",
        field_str(bridge_account(session->owner_id), "account"), "argv", argv, "env", env_list(env),
        "cwd", field_str(session->row, "folder"), "cols", START_COLS, "rows", START_ROWS);
    return true;
}

static void on_checked(Message *reply, const GError *failure, void *data)
{
    g_autoptr(Session) session = data;
    g_autoptr(GError) error = NULL;
    if (session->is_dropped)
        return;
    session_touch(session);
    session->is_prepared = reply && spawn_prepare(session, reply->json, &error);
    if (!session->is_prepared)
        launch_finish(session, failure ? failure : error);
}

void launch_step(Session *session)
{
    if (session->feed.now_ms < session->launch_ms + RETRY_MS)
        return;
    g_autoptr(GError) error = NULL;
    session->is_launching = true;
    if (launch_check(session->owner_id, session->row, on_checked, session_ref(session), &error))
        return;
    launch_finish(session, error);
    session_unref(session);
}
