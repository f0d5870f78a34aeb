/*
 * The MCP servers that Claude Code's files configure for a folder. A secret can stand in any value,
 * so only what has a known harmless form leaves this process, and the rest is masked.
 */
#include "backend/bridge/claude_root.h"
#include "backend/bridge/commands.h"
#include "backend/bridge/job.h"
#include "backend/bridge/small_files.h"

#include <string.h>

#define MASK "••••"
#define SERVERS_MAX 200
#define WORDS_MAX 100

#define PROGRAM "^[\\w./-]+$"
#define OPTION "^(-[a-zA-Z]|--[a-z-]{1,30})(=|$)"
#define PACKAGE_OR_SCRIPT \
    "^((@[a-z-]+/[a-z-]+|[a-z-]*mcp[a-z-]*)(@(latest|[0-9.]+))?|[\\w./-]+\\.(m?js|ts|py|sh))$"

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_DOLLAR_ENDONLY, 0);
}

/* What follows an option may be its value, whatever it looks like. */
static json_t *argument_mask(const char *word, const char *before)
{
    if (matches(OPTION, word) && strchr(word, '='))
        return json_sprintf("%.*s=" MASK, (int)strcspn(word, "="), word);
    bool may_be_value = *before == '-' && !g_strv_contains(CHOICES("-y", "--yes"), before);
    bool is_harmless = matches(OPTION, word) || (!may_be_value && matches(PACKAGE_OR_SCRIPT, word));
    return json_string(is_harmless ? word : MASK);
}

static json_t *command_mask(const json_t *server)
{
    const char *program = field_str(server, "command");
    if (!program)
        return NULL;
    json_t *words = json_pack("[s]", matches(PROGRAM, program) ? program : MASK);
    g_auto(GStrv) args = json_to_strv(json_object_get(server, "args"));
    for (int index = 0; args[index] && index < WORDS_MAX; index++)
        json_array_append_new(words, argument_mask(args[index], index ? args[index - 1] : ""));
    return words;
}

static json_t *url_mask(const char *url)
{
    g_autoptr(GUri) uri = url ? g_uri_parse(url, G_URI_FLAGS_ENCODED, NULL) : NULL;
    if (!uri || !g_uri_get_host(uri))
        return url ? json_string(MASK) : NULL;
    g_autofree char *origin = g_uri_join(G_URI_FLAGS_NONE, g_uri_get_scheme(uri), NULL,
                                         g_uri_get_host(uri), g_uri_get_port(uri), "", NULL, NULL);
    const char *path = g_uri_get_path(uri);
    return json_sprintf("%s%s%s", origin,
                        matches("^(/(api|v\\d|mcp|sse))*/?$", path) ? path : "/" MASK,
                        g_uri_get_query(uri) ? "?" MASK : "");
}

static json_t *names_list(json_t *object)
{
    json_t *names = json_array();
    const char *name;
    json_t *value;
    json_object_foreach(object, name, value)
        json_array_append_new(names, json_string(name));
    return names;
}

/* Of two servers with one name, the first that is added counts. */
static void servers_add(json_t *by_name, const json_t *config, const char *scope)
{
    const char *name;
    json_t *server;
    json_object_foreach(json_object_get(config, "mcpServers"), name, server) {
        if (json_object_get(by_name, name) || json_object_size(by_name) >= SERVERS_MAX)
            continue;
        json_object_set_new(by_name, name,
                            json_pack("{s:s, s:s, s:o*, s:o*, s:o, s:o}", "name", name, "scope",
                                      scope, "command", command_mask(server), "url",
                                      url_mask(field_str(server, "url")), "variables",
                                      names_list(json_object_get(server, "env")), "headers",
                                      names_list(json_object_get(server, "headers"))));
    }
}

static json_t *list(const json_t *args, G_GNUC_UNUSED GError **error)
{
    g_autoptr(json_t) by_name = json_object();
    g_autoptr(json_t) config = small_file_json(field_str(args, "config_file"));
    g_autofree char *root = claude_project_root(field_str(args, "folder"));
    servers_add(by_name, json_object_get(json_object_get(config, "projects"), root), "local");

    g_autofree char *above = g_strdup(field_str(args, "folder"));
    for (char *end = above + strlen(above); end; end = strrchr(above, '/')) {
        *end = '\0';
        g_autofree char *path = g_strconcat(above, "/.mcp.json", NULL);
        g_autoptr(json_t) shared = small_file_json(path);
        servers_add(by_name, shared, "project");
    }
    servers_add(by_name, config, "user");

    json_t *servers = json_array();
    const char *name;
    json_t *server;
    json_object_foreach(by_name, name, server)
        json_array_append(servers, server);
    return json_pack("{s:o}", "mcp_servers", servers);
}

static json_t *mcp_list(Call *call, G_GNUC_UNUSED GError **error)
{
    return job_start(call, list);
}

const Command command_claude_mcp_list = {
    "claude_mcp_list",
    FIELDS(FIELD_PATH("folder"), FIELD_PATH("config_file")),
    mcp_list,
};
