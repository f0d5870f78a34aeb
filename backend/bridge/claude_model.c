#include "backend/bridge/claude_model.h"

#include "backend/bridge/small_files.h"

char *claude_default_model(const json_t *env, const char *folder, const char *own_config)
{
    g_autofree char *usual = g_build_filename(field_str_or(env, "HOME", "/"), ".claude", NULL);
    g_autofree char *config = g_canonicalize_filename(
        own_config ?: field_str_or(env, "CLAUDE_CONFIG_DIR", usual), folder);
    /* The weakest first. */
    const char *const files[][2] = {
        { config, "settings.json" },
        { folder, ".claude/settings.json" },
        { folder, ".claude/settings.local.json" },
        { "/etc/claude-code", "managed-settings.json" },
    };
    g_autoptr(json_t) variables = json_deep_copy(env);
    g_autoptr(json_t) merged = json_object();
    for (gsize index = 0; index < G_N_ELEMENTS(files); index++) {
        g_autofree char *path = g_build_filename(files[index][0], files[index][1], NULL);
        g_autoptr(json_t) settings = small_file_json(path);
        json_object_update(merged, settings);
        json_object_update(variables, json_object_get(settings, "env"));
    }
    const char *from_env = field_str_or(variables, "ANTHROPIC_MODEL", "");
    return g_strdup(*from_env ? from_env : field_str(merged, "model"));
}
