#include "backend/supervisor/nginx.h"

#include "backend/supervisor/files.h"
#include "backend/supervisor/instance.h"
#include "backend/supervisor/parts.h"

#include <grp.h>
#include <pwd.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define FILES_WANTED 32768

static const char *config_path(void)
{
    return path_in(instance.run, "nginx.conf");
}

static char *files_max(void)
{
    struct rlimit limit = { 0 };
    getrlimit(RLIMIT_NOFILE, &limit);
    return g_strdup_printf("%d", (int)MIN(limit.rlim_max, FILES_WANTED));
}

bool nginx_configure(GError **error)
{
    g_autofree char *template = NULL;
    if (!g_file_get_contents(path_in(instance.prefix, "share/nginx/nginx.conf.in"), &template, NULL,
                             error))
        return false;
    g_autoptr(GUri) url = g_uri_parse(instance.url, G_URI_FLAGS_NONE, error);
    if (!url || !folder_ensure(path_in(instance.home, "nginx"), 0711, geteuid(), error))
        return false;
    g_autofree char *files = files_max();
    g_autofree char *workers =
        g_strdup_printf("server unix:%s max_fails=0; server unix:%s max_fails=0;",
                        part_socket(PART_WORKER_1), part_socket(PART_WORKER_2));

    g_autoptr(GString) config = g_string_new(template);
    g_string_replace(config, "@LISTEN@", instance.listen, 0);
    g_string_replace(config, "@BASE_PATH@", g_uri_get_path(url), 0);
    g_string_replace(config, "@WORKERS@", workers, 0);
    g_string_replace(config, "@FILES_MAX@", files, 0);
    /* Relative, so that no character of CTERM_HOME can mean something to nginx. */
    g_string_replace(config, "@STATIC@", "prefix/share/static", 0);
    g_string_replace(config, "@TEMP@", "nginx", 0);
    return file_write(config_path(), config->str, 0600, error);
}

bool nginx_address_is_current(void)
{
    g_autofree char *config = file_read_trimmed(config_path());
    g_autofree char *directive = g_strdup_printf("listen %s ", instance.listen);
    return config && strstr(config, directive);
}

/* nginx writes its pid once it has the port. */
bool nginx_is_listening(void)
{
    g_autofree char *written = file_read_trimmed(path_in(instance.run, "nginx.pid"));
    g_autofree char *running = g_strdup_printf("%d", record_pid(PART_NAMES[PART_NGINX].name));
    return g_strcmp0(written, running) == 0;
}

Program *nginx_program(GError **error)
{
    if (!nginx_configure(error))
        return NULL;
    g_autoptr(GString) directives = g_string_new(NULL);
    g_string_printf(directives, "pid %s/nginx.pid;", instance.run);
    /* The master stays root, which lets it open a port below 1024. */
    const struct passwd *service = instance.is_team ? getpwnam(instance.service_account) : NULL;
    const struct group *group = service ? getgrgid(service->pw_gid) : NULL;
    if (group)
        g_string_append_printf(directives, " user %s %s;", service->pw_name, group->gr_name);
    return program_new("nginx", "-p", "./", "-c", config_path(), "-e", "stderr", "-g",
                       directives->str, NULL);
}
