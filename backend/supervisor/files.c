#include "backend/supervisor/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define WALK_DESCRIPTORS_MAX 32

bool folder_ensure(const char *path, mode_t mode, uid_t owner, GError **error)
{
    struct stat found;
    if ((mkdir(path, 0700) < 0 && errno != EEXIST) || lstat(path, &found) < 0)
        return fail_errno(error, errno, "Could not make the folder %s", path);
    if (!S_ISDIR(found.st_mode) || (found.st_uid != owner && found.st_uid != geteuid()))
        return fail(error, ERROR_CONFLICT, "%s is in the way: it is not a folder of this instance",
                    path);
    if (chmod(path, mode) < 0 || lchown(path, owner, -1) < 0)
        return fail_errno(error, errno, "Could not set the owner and mode of %s", path);
    return true;
}

static int entry_remove(const char *path, G_GNUC_UNUSED const struct stat *found,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *walk)
{
    return remove(path);
}

bool tree_remove(const char *path, GError **error)
{
    if (nftw(path, entry_remove, WALK_DESCRIPTORS_MAX, FTW_DEPTH | FTW_PHYS) < 0 && errno != ENOENT)
        return fail_errno(error, errno, "Could not remove %s", path);
    return true;
}

bool file_write(const char *path, const char *text, mode_t mode, GError **error)
{
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, mode, error);
}

char *file_read_trimmed(const char *path)
{
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? g_strstrip(text) : NULL;
}

int file_lock(const char *path, GError **error)
{
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd >= 0 && flock(fd, LOCK_EX) == 0)
        return fd;
    fail_errno(error, errno, "Could not lock %s", path);
    if (fd >= 0)
        close(fd);
    return -1;
}
