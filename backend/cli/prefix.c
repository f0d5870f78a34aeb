#include "backend/cli/prefix.h"

#include "backend/supervisor/files.h"
#include "backend/supervisor/instance.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#define SELF "/proc/self/exe"

char *prefix_source(void)
{
    g_autofree char *self = g_file_read_link(SELF, NULL);
    g_autofree char *folder = g_path_get_dirname(self ? self : ".");
    if (g_file_test(path_in(folder, "libexec"), G_FILE_TEST_IS_DIR))
        return g_steal_pointer(&folder);
    return g_path_get_dirname(folder);
}

static bool is_current(const struct stat *source, const char *target)
{
    struct stat found;
    return lstat(target, &found) == 0 && found.st_size == source->st_size
           && found.st_mtim.tv_sec == source->st_mtim.tv_sec
           && found.st_mtim.tv_nsec == source->st_mtim.tv_nsec;
}

static bool bytes_copy(int from, int to)
{
    if (ioctl(to, FICLONE, from) == 0)
        return true;
    ssize_t sent;
    while ((sent = sendfile(to, from, NULL, G_MAXINT)) > 0)
        continue;
    return sent == 0;
}

static bool file_copy(const char *source, const struct stat *found, const char *draft,
                      GError **error)
{
    int from = open(source, O_RDONLY | O_CLOEXEC);
    if (from < 0)
        return fail_errno(error, errno, "Could not read %s", source);
    int to = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                  found->st_mode & S_IXUSR ? 0755 : 0644);
    const struct timespec times[] = { found->st_atim, found->st_mtim };
    bool is_copied = to >= 0 && bytes_copy(from, to) && futimens(to, times) == 0;
    if (!is_copied)
        fail_errno(error, errno, "Could not copy %s into %s", source, instance.prefix);
    close(from);
    if (to >= 0)
        close(to);
    return is_copied;
}

/* Builds overwrite their files in place, so only a download may share its bytes with the copy. */
static bool file_link(const char *source, const struct stat *found, const char *draft)
{
    return g_str_has_suffix(source, "/bin/claude") && found->st_uid == geteuid()
           && (found->st_mode & 07777) == 0755
           && linkat(AT_FDCWD, source, AT_FDCWD, draft, AT_SYMLINK_FOLLOW) == 0;
}

static bool file_update(const char *source, const char *target, bool *has_changed, GError **error)
{
    struct stat found;
    if (stat(source, &found) < 0)
        return fail_errno(error, errno, "Could not read %s", source);
    if (is_current(&found, target))
        return true;
    *has_changed = true;

    const char *draft = path_in(instance.prefix, ".new");
    unlink(draft);
    if (!file_link(source, &found, draft) && !file_copy(source, &found, draft, error)) {
        unlink(draft);
        return false;
    }
    return rename(draft, target) == 0 || fail_errno(error, errno, "Could not replace %s", target);
}

static bool folder_prune(const char *source, const char *target, bool *has_changed, GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(target, 0, error);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (g_file_test(path_in(source, name), G_FILE_TEST_EXISTS))
            continue;
        *has_changed = true;
        if (!tree_remove(path_in(target, name), error))
            return false;
    }
    return folder != NULL;
}

static bool tree_update(const char *source, const char *target, bool *has_changed, GError **error)
{
    if (!g_file_test(source, G_FILE_TEST_IS_DIR))
        return file_update(source, target, has_changed, error);
    g_autoptr(GDir) folder = g_dir_open(source, 0, error);
    if (!folder || !folder_ensure(target, 0755, geteuid(), error))
        return false;
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (!tree_update(path_in(source, name), path_in(target, name), has_changed, error))
            return false;
    }
    return folder_prune(source, target, has_changed, error);
}

bool prefix_update(bool *has_changed, GError **error)
{
    g_autofree char *source = prefix_source();
    const char *prefix = instance.prefix;
    const char *claude = path_in(source, "bin/claude");
    if (!g_file_test(path_in(source, "libexec/cterm-supervisor"), G_FILE_TEST_EXISTS))
        return fail(error, ERROR_NOT_FOUND,
                    "This program needs the libexec and share folders that `make` puts beside it");

    return folder_ensure(prefix, 0755, geteuid(), error)
           && folder_ensure(path_in(prefix, "bin"), 0755, geteuid(), error)
           && tree_update(path_in(source, "libexec"), path_in(prefix, "libexec"), has_changed,
                          error)
           && tree_update(path_in(source, "share"), path_in(prefix, "share"), has_changed, error)
           && file_update(SELF, path_in(prefix, "bin/cterm"), has_changed, error)
           && (!g_file_test(claude, G_FILE_TEST_EXISTS)
               || file_update(claude, path_in(prefix, "bin/claude"), has_changed, error));
}
