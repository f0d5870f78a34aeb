#include "backend/cli/home.h"

#include "backend/cli/prefix.h"
#include "backend/supervisor/files.h"
#include "ptyd/lib/uuid.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEAM_HOME "/var/lib/cterm"

static char *home_name(void)
{
    const char *named = g_getenv("CTERM_HOME");
    if (named && *named)
        return g_canonicalize_filename(named, NULL);

    /* The copy of `cterm` that sessions run belongs to the instance that it is in. */
    g_autofree char *source = prefix_source();
    g_autofree char *around = g_path_get_dirname(source);
    if (g_str_has_suffix(source, "/prefix")
        && g_file_test(path_in(around, HOST_ID_FILE), G_FILE_TEST_EXISTS))
        return g_steal_pointer(&around);

    if (geteuid() == 0)
        return g_strdup(TEAM_HOME);
    return g_build_filename(g_get_user_state_dir(), "cterm", NULL);
}

/* Without links, so that every spelling of it names the same sockets. */
static char *home_path(void)
{
    g_autofree char *name = home_name();
    char *resolved = realpath(name, NULL);
    return resolved ? resolved : g_steal_pointer(&name);
}

bool home_open(GError **error)
{
    g_autofree char *home = home_path();
    return instance_load(home, error);
}

/* Root runs programs from below these folders, and every account has to get through them. */
static bool ancestors_check(const char *path, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(path);
    struct stat found;
    if (strcmp(parent, path) == 0)
        return true;
    if (stat(parent, &found) < 0)
        return ancestors_check(parent, error);
    if (!(found.st_mode & S_IXOTH))
        return fail(error, ERROR_INVALID,
                    "CTERM_HOME cannot be inside %s, which other accounts may not enter", parent);
    bool is_open = (found.st_mode & (S_IWGRP | S_IWOTH)) && !(found.st_mode & S_ISVTX);
    if (found.st_uid != 0 || is_open)
        return fail(error, ERROR_INVALID,
                    "CTERM_HOME cannot be inside %s, which others than root may change", parent);
    return ancestors_check(parent, error);
}

/* Its mode is about to be set, which must not happen to a folder that has another use. */
static bool home_is_free(const char *home, GError **error)
{
    static const char *const HARMLESS[] = { SETTINGS_FILE, "lost+found", "pids",
                                            "logs",        "accounts",   NULL };
    struct stat found;
    if (stat(home, &found) < 0 || found.st_uid != geteuid())
        return fail(error, ERROR_FORBIDDEN, "%s belongs to another account", home);
    if (g_file_test(path_in(home, HOST_ID_FILE), G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(GDir) folder = g_dir_open(home, 0, error);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        /* Another `cterm up` may be writing the id just now. */
        if (!g_strv_contains(HARMLESS, name) && !g_str_has_prefix(name, HOST_ID_FILE))
            return fail(error, ERROR_CONFLICT,
                        "%s holds other files, such as %s. Set CTERM_HOME to a new or empty folder",
                        home, name);
    }
    return folder != NULL;
}

static bool file_ensure(const char *path, const char *text, GError **error)
{
    return g_file_test(path, G_FILE_TEST_EXISTS)
           || g_file_set_contents_full(path, text, -1,
                                       G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                       0600, error);
}

static bool home_fill(const char *home, GError **error)
{
    if (!folder_ensure(home, geteuid() == 0 ? 0755 : 0700, geteuid(), error)
        || !folder_ensure(path_in(home, "logs"), 0700, geteuid(), error)
        || !folder_ensure(path_in(home, "pids"), 0700, geteuid(), error))
        return false;
    int lock = file_lock(path_in(home, "pids/home.lock"), error);
    if (lock < 0)
        return false;
    g_autofree char *host_id = uuid_new();
    bool is_filled = file_ensure(path_in(home, "accounts"), "", error)
                     && file_ensure(path_in(home, HOST_ID_FILE), host_id, error);
    close(lock);
    return is_filled;
}

bool home_open_or_make(GError **error)
{
    g_autofree char *name = home_path();
    bool is_team = geteuid() == 0;
    /* A folder of it ends up in sessions' PATH. */
    if (!g_utf8_validate(name, -1, NULL) || strchr(name, ':'))
        return fail(error, ERROR_INVALID, "CTERM_HOME must be UTF-8 text without a colon");
    if (g_mkdir_with_parents(name, is_team ? 0755 : 0700) < 0)
        return fail_errno(error, errno, "Could not make %s", name);
    g_autofree char *home = home_path();
    if (is_team && !ancestors_check(home, error)) {
        rmdir(home);
        return false;
    }
    return home_is_free(home, error) && home_fill(home, error) && instance_load(home, error);
}

int home_lock(GError **error)
{
    return file_lock(path_in(instance.home, "pids/job.lock"), error);
}
