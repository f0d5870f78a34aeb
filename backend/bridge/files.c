/* Files move in chunks, by offset. */
#include "backend/bridge/commands.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define CHUNK_BYTES_MAX (32 * 1024 * 1024)

static GBytes *chunk_read(int fd, gint64 offset, gint64 limit, gint64 *size)
{
    struct stat status;
    if (fstat(fd, &status) < 0)
        return NULL;
    if (!S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
        return NULL;
    }
    *size = status.st_size;
    if (offset < 0)
        offset = MAX(*size + offset, 0);
    gsize wanted = CLAMP(*size - offset, 0, limit);
    g_autofree char *bytes = g_malloc(wanted + 1);
    ssize_t count = pread(fd, bytes, wanted, offset);
    return count < 0 ? NULL : g_bytes_new_take(g_steal_pointer(&bytes), count);
}

/* Asked of the open file, so that no link can be swapped in between the check and the read. */
static bool descriptor_is_at(int fd, const char *path)
{
    g_autofree char *link = g_strdup_printf("/proc/self/fd/%d", fd);
    g_autofree char *real = g_file_read_link(link, NULL);
    return g_strcmp0(real, path) == 0;
}

/* A negative offset counts from the end. */
static json_t *file_read(Call *call, GError **error)
{
    const char *path = field_str(call->args, "path");
    /* Without O_NONBLOCK, a FIFO in the file's place would hang the bridge. */
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return fail_errno(error, errno, "Could not open %s", path);
    if (field_bool(call->args, "no_link") && !descriptor_is_at(fd, path)) {
        close(fd);
        return fail(error, ERROR_INVALID, "%s leads through a link", path);
    }
    gint64 size = 0;
    g_autoptr(GBytes) chunk =
        chunk_read(fd, field_int(call->args, "offset"), field_int(call->args, "limit"), &size);
    int cause = errno;
    close(fd);
    if (!chunk && cause == EINVAL)
        return fail(error, ERROR_INVALID, "Could not read %s: it is not a regular file", path);
    if (!chunk)
        return fail_errno(error, cause, "Could not read %s", path);

    g_autoptr(json_t) result = json_pack("{s:I}", "size", (json_int_t)size);
    call_reply(call, &(Message){ result, chunk });
    return CALL_DEFERRED;
}

/* The file grows under another name, and appears whole with the last chunk. */
static json_t *file_write(Call *call, GError **error)
{
    const char *path = field_str(call->args, "path");
    gint64 offset = field_int(call->args, "offset");
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *partial = g_strconcat(path, ".partial", NULL);
    if (offset == 0) {
        g_mkdir_with_parents(folder, 0700);
        unlink(partial);
    }
    int flags = O_WRONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC | (offset ? 0 : O_CREAT | O_EXCL);
    int fd = open(partial, flags, 0600);
    if (fd < 0)
        return fail_errno(error, errno, "Could not write %s", path);

    gsize length;
    const void *bytes = g_bytes_get_data(call->message.payload, &length);
    /* A short write leaves errno alone, and means that the disk is full. */
    errno = ENOSPC;
    bool is_written = pwrite(fd, bytes, length, offset) == (ssize_t)length;
    is_written &= close(fd) == 0;
    if (is_written && (!field_bool(call->args, "last") || rename(partial, path) == 0))
        return json_object();
    fail_errno(error, errno, "Could not write %s", path);
    unlink(partial);
    return NULL;
}

const Command command_file_read = {
    "file_read",
    FIELDS(FIELD_PATH("path"), FIELD_INT("offset", -CHUNK_BYTES_MAX, G_MAXINT64),
           FIELD_INT("limit", 0, CHUNK_BYTES_MAX), FIELD_BOOL("no_link", .optional = true)),
    file_read,
};

const Command command_file_write = {
    "file_write",
    FIELDS(FIELD_PATH("path"), FIELD_INT("offset", 0, G_MAXINT64), FIELD_BOOL("last")),
    file_write,
};
