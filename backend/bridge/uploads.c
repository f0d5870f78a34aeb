/* A session's Uploads. Both commands may be repeated, and have the same effect then. */
#include "backend/bridge/commands.h"
#include "backend/bridge/job.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#define OPEN_FOLDERS_MAX 16

static json_t *upload_write(Call *call, GError **error)
{
    const char *path = field_str(call->args, "path");
    gint64 offset = field_int(call->args, "offset");
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0700) < 0)
        return fail_errno(error, errno, "Could not make %s", folder);
    int fd =
        open(path, O_WRONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC | (offset ? 0 : O_CREAT), 0600);
    if (fd < 0)
        return fail_errno(error, errno, "Could not write %s", path);

    gsize length;
    const void *bytes = g_bytes_get_data(call->message.payload, &length);
    /* A short write leaves errno alone, and means that the disk is full. */
    errno = ENOSPC;
    bool is_written = length == 0 || pwrite(fd, bytes, length, offset) == (ssize_t)length;
    if (is_written && field_bool(call->args, "last"))
        is_written = ftruncate(fd, offset + (gint64)length) == 0;
    is_written &= close(fd) == 0;
    return is_written ? json_object() : fail_errno(error, errno, "Could not write %s", path);
}

static int entry_remove(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *place)
{
    return remove(path) < 0 && errno != ENOENT ? -1 : 0;
}

static json_t *tree_remove(const json_t *args, GError **error)
{
    const char *path = field_str(args, "path");
    if (nftw(path, entry_remove, OPEN_FOLDERS_MAX, FTW_DEPTH | FTW_PHYS | FTW_MOUNT) < 0
        && errno != ENOENT)
        return fail_errno(error, errno, "Could not delete %s", path);
    return json_object();
}

static json_t *upload_remove(Call *call, G_GNUC_UNUSED GError **error)
{
    return job_start(call, tree_remove);
}

const Command command_upload_write = {
    "upload_write",
    FIELDS(FIELD_PATH("path"), FIELD_INT("offset", 0, G_MAXINT64), FIELD_BOOL("last")),
    upload_write,
};

const Command command_upload_remove = { "upload_remove", FIELDS(FIELD_PATH("path")),
                                        upload_remove };
