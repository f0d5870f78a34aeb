#include "backend/supervisor/instance.h"

#include "backend/supervisor/files.h"
#include "ptyd/lib/uuid.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Leaves room in a socket's 108 bytes, and needs no quoting in any server's configuration. */
#define PLAIN_SHORT_PATH "^[A-Za-z0-9/._-]{1,70}$"

Instance instance;

G_GNUC_PRINTF(1, 2) static const char *intern_printf(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    return g_intern_string(text);
}

const char *path_in(const char *folder, const char *name)
{
    return intern_printf("%s/%s", folder, name);
}

static const char *run_folder_choose(void)
{
    if (!instance.is_team && g_regex_match_simple(PLAIN_SHORT_PATH, instance.home, G_REGEX_RAW, 0))
        return path_in(instance.home, "run");
    /* The id makes the name hard to guess, and the path tells a copied home from its original. */
    g_autofree char *identity = g_strconcat(instance.host_id, instance.home, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    return intern_printf("%s/cterm-%.12s", instance.is_team ? "/run" : "/tmp", hash);
}

static const char *url_of_listen(const char *listen)
{
    const char *port = strrchr(listen, ':');
    if (g_str_has_prefix(listen, "0.0.0.0:"))
        return intern_printf("http://127.0.0.1%s", port);
    if (g_str_has_prefix(listen, "[::]:"))
        return intern_printf("http://[::1]%s", port);
    return intern_printf("http://%s", listen);
}

static const char *setting_or(const char *value, const char *fallback)
{
    return value ? g_intern_string(value) : fallback;
}

static const char *url_or(const char *url, const char *fallback)
{
    if (!url)
        return fallback;
    return intern_printf("%.*s", (int)strlen(url) - g_str_has_suffix(url, "/"), url);
}

static void instance_derive(void)
{
    const Settings *set = &instance.settings;
    instance.prefix = path_in(instance.home, "prefix");
    instance.run = run_folder_choose();
    instance.run_private = path_in(instance.run, "private");
    instance.run_public = path_in(instance.run, "public");

    instance.account_prefix = intern_printf("ct%.5s-", instance.host_id);
    instance.service_account =
        instance.is_team
            ? setting_or(set->service_account, intern_printf("cterm-%.8s", instance.host_id))
            : g_get_user_name();

    instance.listen = setting_or(set->listen, LISTEN_DEFAULT);
    instance.local_url = url_or(set->local_url, url_of_listen(instance.listen));
    instance.url = url_or(set->url, instance.local_url);
    instance.database =
        setting_or(set->database, intern_printf("host=%s port=5432 user=cterm dbname=cterm",
                                                instance.run_private));
    instance.redis = setting_or(set->redis, path_in(instance.run_private, "redis.sock"));
    instance.key_file = setting_or(set->key_file, path_in(instance.home, "key"));
}

bool instance_load(const char *home, GError **error)
{
    struct stat found;
    if (stat(home, &found) == 0 && found.st_uid != geteuid())
        return fail(error, ERROR_FORBIDDEN, "%s belongs to %s. Run cterm as that account", home,
                    found.st_uid == 0 ? "root" : "another user");
    g_autofree char *host_id = file_read_trimmed(path_in(home, HOST_ID_FILE));
    if (!host_id || !uuid_is_valid(host_id))
        return fail(error, ERROR_NOT_FOUND, "There is no instance in %s. `cterm up` makes one",
                    home);

    instance.home = g_intern_string(home);
    instance.host_id = g_intern_string(host_id);
    instance.is_team = geteuid() == 0;
    settings_clear(&instance.settings);
    if (!settings_load(&instance.settings, path_in(home, SETTINGS_FILE), error))
        return false;
    instance_derive();
    return true;
}

bool instance_runs(const char *kind)
{
    if (!instance.settings.parts)
        return true;
    g_auto(GStrv) kinds = g_strsplit_set(instance.settings.parts, " ,", -1);
    return g_strv_contains((const char *const *)kinds, kind);
}
