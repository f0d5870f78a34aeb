/* Claude Code's slash commands: the user's and the project's, then the CLI's own. */
#include "backend/bridge/commands.h"
#include "backend/bridge/front_matter.h"
#include "backend/bridge/job.h"

#include <string.h>

#define ENTRIES_READ_MAX 3000
#define DEPTH_MAX 6

typedef struct {
    const char *name, *description, *hint;
    bool opens_dialog;
} BuiltIn;

/* Not /model and /effort, which rewrite the user's defaults. */
static const BuiltIn BUILT_INS[] = {
    { "compact", "Summarise the conversation to free context", "[what to keep]" },
    { "clear", "Start over with an empty context" },
    { "context", "Show what takes up the context" },
    { "code-review", "Look for bugs in the changes or a pull request", "[pull request]" },
    { "security-review", "Look for security faults in this branch" },
    { "simplify", "Tidy the changed code" },
    { "verify", "Try the change and say whether it works" },
    { "init", "Write a CLAUDE.md for this project" },
    { "plan", "Switch to plan mode" },
    { "recap", "Sum up the session in a line" },
    { "loop", "Repeat a prompt at an interval", "[interval] [prompt]" },
    { "doctor", "Check Claude Code's installation and settings" },
    { "reload-skills", "Load skills that have changed on disk" },
    { "status", "Version, account and model", .opens_dialog = true },
    { "usage", "Cost and plan limits", .opens_dialog = true },
    { "memory", "Edit the instruction and memory files", .opens_dialog = true },
    { "permissions", "Rules that allow or deny tools", .opens_dialog = true },
    { "mcp", "MCP servers and their sign-ins", .opens_dialog = true },
    { "hooks", "The hooks that are set up", .opens_dialog = true },
    { "skills", "Every skill, with those of plugins", .opens_dialog = true },
    { "plugin", "Install or remove plugins", .opens_dialog = true },
    { "tasks", "Work that runs in the background", .opens_dialog = true },
    { "add-dir", "Let Claude work in another folder too", "[path]", true },
    { "export", "Save the conversation as a file", .opens_dialog = true },
    { "config", "Claude Code's settings", .opens_dialog = true },
    { "login", "Sign in to Anthropic", .opens_dialog = true },
    { "help", "Claude Code's own help", .opens_dialog = true },
};

typedef struct {
    json_t *by_name; /* in order; the first of a name wins, as in the CLI */
    const char *source;
    int entries_read;
} Listing;

static void command_add(Listing *listing, const BuiltIn *command)
{
    if (json_object_get(listing->by_name, command->name))
        return;
    json_object_set_new(listing->by_name, command->name,
                        json_pack("{s:s, s:s, s:s?, s:s, s:b}", "name", command->name,
                                  "description", command->description, "argument_hint",
                                  command->hint, "source", listing->source, "opens_dialog",
                                  command->opens_dialog));
}

static void file_add(Listing *listing, const char *path, const char *name, bool is_skill)
{
    g_autoptr(json_t) values = front_matter_read(path);
    if (!values || g_ascii_strcasecmp(field_str_or(values, "user-invocable", ""), "false") == 0)
        return;
    const char *own_name = is_skill ? field_str(values, "name") : NULL;
    if (own_name && !strchr(own_name, ' '))
        name = own_name;
    const char *description = field_str_or(values, "description", field_str_or(values, "", ""));
    if (*name && !strpbrk(name, " \t\r\n"))
        command_add(listing, &(BuiltIn){ name, description, field_str(values, "argument-hint") });
}

static int name_compare(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static GPtrArray *names_read(Listing *listing, const char *folder)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name;
         dir && listing->entries_read < ENTRIES_READ_MAX && (name = g_dir_read_name(dir));
         listing->entries_read++) {
        if (name[0] != '.' && g_utf8_validate(name, -1, NULL))
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, name_compare);
    return names;
}

/* commands/git/sync.md is /git:sync. */
static void commands_add(Listing *listing, const char *folder, const char *prefix, int depth)
{
    g_autoptr(GPtrArray) names = names_read(listing, folder);
    for (guint index = 0; index < names->len; index++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[index], NULL);
        g_autofree char *name = g_strconcat(prefix, names->pdata[index], NULL);
        if (g_str_has_suffix(name, ".md")) {
            name[strlen(name) - strlen(".md")] = '\0';
            file_add(listing, path, name, false);
        } else if (depth < DEPTH_MAX) {
            g_autofree char *inner_prefix = g_strconcat(name, ":", NULL);
            commands_add(listing, path, inner_prefix, depth + 1);
        }
    }
}

static void config_add(Listing *listing, const char *config)
{
    g_autofree char *skills = g_build_filename(config, "skills", NULL);
    g_autoptr(GPtrArray) names = names_read(listing, skills);
    for (guint index = 0; index < names->len; index++) {
        g_autofree char *path = g_build_filename(skills, names->pdata[index], "SKILL.md", NULL);
        file_add(listing, path, names->pdata[index], true);
    }
    g_autofree char *commands = g_build_filename(config, "commands", NULL);
    commands_add(listing, commands, "", 0);
}

/* The folder and those above it, up to the repository's top, and short of the home. */
static void project_add(Listing *listing, const char *start)
{
    g_autofree char *folder = g_strdup(start);
    while (strlen(folder) > 1 && strcmp(folder, g_get_home_dir()) != 0) {
        g_autofree char *config = g_build_filename(folder, ".claude", NULL);
        g_autofree char *git = g_build_filename(folder, ".git", NULL);
        config_add(listing, config);
        if (g_file_test(git, G_FILE_TEST_EXISTS))
            return;
        g_autofree char *inner = folder;
        folder = g_path_get_dirname(inner);
    }
}

static json_t *list(const json_t *args, G_GNUC_UNUSED GError **error)
{
    g_autoptr(json_t) by_name = json_object();
    if (field_str(args, "config"))
        config_add(&(Listing){ by_name, "user" }, field_str(args, "config"));
    project_add(&(Listing){ by_name, "project" }, field_str(args, "folder"));
    for (gsize index = 0; index < G_N_ELEMENTS(BUILT_INS); index++)
        command_add(&(Listing){ by_name, "built_in" }, &BUILT_INS[index]);

    json_t *commands = json_array();
    const char *name;
    json_t *command;
    json_object_foreach(by_name, name, command)
        json_array_append(commands, command);
    return json_pack("{s:o}", "commands", commands);
}

static json_t *claude_commands(Call *call, G_GNUC_UNUSED GError **error)
{
    return job_start(call, list);
}

const Command command_claude_commands = {
    "claude_commands",
    FIELDS(FIELD_PATH("folder"), FIELD_PATH("config", .optional = true)),
    claude_commands,
};
