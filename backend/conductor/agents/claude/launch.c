#include "backend/conductor/agents/claude/claude.h"
#include "backend/conductor/agents/claude/grants.h"
#include "backend/conductor/agents/claude/project_name.h"
#include "backend/conductor/conversation/transcripts.h"
#include "backend/hook/protocol.h"
#include "ptyd/lib/uuid.h"

#define EVENT_SECONDS 10
#define ASK_SECONDS (24 * 3600)

static const char *const EVENTS[] = {
    "SessionStart", "UserPromptSubmit",   "MessageDisplay",     "PreToolUse",
    "PostToolUse",  "PostToolUseFailure", "StopFailure",        "Interrupt",
    "PreCompact",   "PostCompact",        "InstructionsLoaded",
};

/* With these set, the CLI takes itself for a child of another session and keeps no transcript. */
static const char *const SESSION_MARKERS[] = {
    "CLAUDECODE",
    "CLAUDE_CODE_ENTRYPOINT",
    "CLAUDE_CODE_SESSION_ID",
    "CLAUDE_CODE_CHILD_SESSION",
};

/* With `args`, the CLI runs the program directly, without a shell. */
static json_t *hook_new(const char *program, const char *kind, int seconds)
{
    return json_pack("[{s:[{s:s, s:s, s:[s], s:i}]}]", "hooks", "type", "command", "command",
                     program, "args", kind, "timeout", seconds);
}

/* Given on the command line, so that nothing is written into the user's own settings. */
static char *settings_text(const Feed *feed, const Launch *launch)
{
    json_t *hooks = json_object();
    for (gsize index = 0; index < G_N_ELEMENTS(EVENTS); index++)
        json_object_set_new(hooks, EVENTS[index],
                            hook_new(launch->hook_program, HOOK_KIND_EVENT, EVENT_SECONDS));
    json_object_set_new(hooks, "PermissionRequest",
                        hook_new(launch->hook_program, HOOK_KIND_ASK, ASK_SECONDS));

    g_autofree char *quoted = g_shell_quote(launch->hook_program);
    g_autoptr(json_t) settings =
        json_pack("{s:b, s:o, s:{s:s, s:s+}}", "disableAllHooks", false, "hooks", hooks,
                  "statusLine", "type", "command", "command", quoted, " " HOOK_KIND_STATUS);
    /* A PDF, a long file or a folder that a prompt attaches is left for the model to read. */
    json_object_set_new(settings, "permissions",
                        json_pack("{s:[s++]}", "allow", "Read(//**/.cterm/sessions/",
                                  field_str(launch->session, "id"), "/uploads/**)"));
    grants_add_to(feed, json_object_get(settings, "permissions"));
    /* Whoever chose that mode in cterm has been asked already. */
    if (field_is(launch->session, "permission_mode", "bypassPermissions"))
        json_object_set_new(settings, "skipDangerousModePermissionPrompt", json_true());
    return json_to_string(settings);
}

/* Joined by "=", so that no value can pass for another option. */
static void option_add(const Launch *launch, const char *option, const char *value)
{
    if (value)
        json_array_append_new(launch->argv, json_sprintf("--%s=%s", option, value));
}

/* A resume restores the conversation's last model, so the way back to the default has to be spelt.
 */
static void model_choose(Feed *feed, const Launch *launch)
{
    const char *model = field_str(launch->session, "model");
    if (model)
        json_object_set_new(feed->state, "model_chosen", json_true());
    else if (field_bool(feed->state, "model_chosen"))
        model = launch->default_model ?: "default";
    option_add(launch, "model", model);
}

static void conversation_choose(Feed *feed, Launch *launch, const char *config)
{
    const json_t *current = transcripts_current(feed);
    if (field_bool(current, "resumable")) {
        option_add(launch, "resume", field_str(current, "key"));
        return;
    }
    g_autofree char *id = uuid_new();
    g_autofree char *project = claude_project_name(field_str(launch->session, "folder"));
    g_autofree char *path = g_strdup_printf("%s/projects/%s/%s.jsonl", config, project, id);
    option_add(launch, "session-id", id);
    transcripts_switch(feed, id, path);
}

void claude_launch(Feed *feed, Launch *launch)
{
    for (gsize index = 0; index < G_N_ELEMENTS(SESSION_MARKERS); index++)
        json_object_del(launch->env, SESSION_MARKERS[index]);
    if (launch->own_config)
        field_set_str(launch->env, "CLAUDE_CONFIG_DIR", launch->own_config);
    g_autofree char *usual =
        g_build_filename(field_str_or(launch->env, "HOME", "/"), ".claude", NULL);
    g_autofree char *config =
        g_canonicalize_filename(field_str_or(launch->env, "CLAUDE_CONFIG_DIR", usual),
                                field_str(launch->session, "folder"));
    field_set_str(feed->state, "config", config);
    g_autofree char *config_file = g_build_filename(field_str(launch->env, "CLAUDE_CONFIG_DIR")
                                                        ? config
                                                        : field_str_or(launch->env, "HOME", "/"),
                                                    ".claude.json", NULL);
    field_set_str(state_part(feed->state, "setup"), "config_file", config_file);

    const json_t *session = launch->session;
    g_autofree char *settings = settings_text(feed, launch);
    option_add(launch, "settings", settings);
    option_add(launch, "permission-mode", field_str(session, "permission_mode"));
    model_choose(feed, launch);
    option_add(launch, "effort", field_str(session, "effort"));
    if (field_bool(session, "named")) {
        option_add(launch, "name", field_str(session, "name"));
        field_set_str(feed->state, "given_title", field_str(session, "name"));
    }
    conversation_choose(feed, launch, config);
}

char *claude_report_path(const Feed *feed, gint64 pid)
{
    return g_strdup_printf("%s/sessions/%ld.json", field_str_or(feed->state, "config", ""), pid);
}
