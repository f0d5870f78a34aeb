#include "backend/supervisor/settings.h"

#include "backend/supervisor/files.h"

#include <string.h>

#define GROUP "cterm"
#define HOST_PATTERN "([A-Za-z0-9][A-Za-z0-9.-]*|\\[[0-9A-Fa-f:.]+\\])"

typedef struct {
    const char *name;
    gsize offset;
    bool (*check)(const char *value, GError **error);
} Key;

static const Key KEYS[] = {
    { "listen", offsetof(Settings, listen), listen_check },
    { "url", offsetof(Settings, url), url_check },
    { "local_url", offsetof(Settings, local_url), url_check },
    { "database", offsetof(Settings, database) },
    { "redis", offsetof(Settings, redis) },
    { "redis_password_file", offsetof(Settings, redis_password_file) },
    { "key_file", offsetof(Settings, key_file) },
    { "service_account", offsetof(Settings, service_account) },
    { "parts", offsetof(Settings, parts) },
    { 0 },
};

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}

bool listen_check(const char *listen, GError **error)
{
    if (matches("^" HOST_PATTERN ":[0-9]+$", listen)
        && g_ascii_string_to_unsigned(strrchr(listen, ':') + 1, 10, 1, G_MAXUINT16, NULL, NULL))
        return true;
    return fail(error, ERROR_INVALID,
                "The address to listen on must be HOST:PORT, such as " LISTEN_DEFAULT ", not '%s'",
                listen);
}

bool url_check(const char *url, GError **error)
{
    if (matches("^https?://" HOST_PATTERN "(:[0-9]+)?(/[A-Za-z0-9_~-][A-Za-z0-9_~.-]*)*/?$", url)
        && g_uri_is_valid(url, G_URI_FLAGS_NONE, NULL))
        return true;
    return fail(error, ERROR_INVALID,
                "The URL must look like https://example.com or https://example.com/cterm, not '%s'",
                url);
}

static GKeyFile *file_load(const char *path, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (g_file_test(path, G_FILE_TEST_EXISTS)
        && !g_key_file_load_from_file(file, path, G_KEY_FILE_KEEP_COMMENTS, error))
        return NULL;
    return g_steal_pointer(&file);
}

static bool key_load(Settings *settings, GKeyFile *file, const char *name, GError **error)
{
    const Key *key = KEYS;
    while (key->name && strcmp(key->name, name) != 0)
        key++;
    if (!key->name)
        return fail(error, ERROR_INVALID, "There is no setting named '%s'", name);

    g_autofree char *value = g_strstrip(g_key_file_get_value(file, GROUP, name, NULL));
    if (!*value)
        return true;
    if (key->check && !key->check(value, error))
        return false;
    char **member = G_STRUCT_MEMBER_P(settings, key->offset);
    g_free(*member);
    *member = g_steal_pointer(&value);
    return true;
}

bool settings_load(Settings *settings, const char *path, GError **error)
{
    g_autoptr(GKeyFile) file = file_load(path, error);
    g_auto(GStrv) names = file ? g_key_file_get_keys(file, GROUP, NULL, NULL) : NULL;
    bool is_loaded = file != NULL;
    for (char **name = names; is_loaded && name && *name; name++)
        is_loaded = key_load(settings, file, *name, error);
    if (!is_loaded)
        g_prefix_error(error, "%s: ", path);
    return is_loaded;
}

void settings_clear(Settings *settings)
{
    for (const Key *key = KEYS; key->name; key++)
        g_free(G_STRUCT_MEMBER(char *, settings, key->offset));
    *settings = (Settings){ 0 };
}

bool settings_store(const char *path, const char *key, const char *value, GError **error)
{
    g_autoptr(GKeyFile) file = file_load(path, error);
    if (!file)
        return false;
    g_key_file_set_value(file, GROUP, key, value);
    g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
    return file_write(path, text, 0600, error);
}
