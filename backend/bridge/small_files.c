#include "backend/bridge/small_files.h"

#include "ptyd/lib/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define JSON_BYTES_MAX (32 * 1024 * 1024)

char *small_file_read(const char *path, gsize limit, GError **error)
{
    struct stat status;
    if (stat(path, &status) < 0 || access(path, R_OK) < 0)
        return fail_errno(error, errno, "Could not read %s", path);
    if (!S_ISREG(status.st_mode))
        return fail(error, ERROR_CONFLICT, "%s is not a regular file", path);
    if ((gsize)status.st_size > limit)
        return fail(error, ERROR_TOO_LARGE, "%s is larger than %zu KiB", path, limit / 1024);

    g_autofree char *text = NULL;
    gsize length;
    if (!g_file_get_contents(path, &text, &length, error))
        return NULL;
    if (!g_utf8_validate_len(text, length, NULL))
        return fail(error, ERROR_CONFLICT, "%s is not UTF-8 text", path);
    return g_steal_pointer(&text);
}

json_t *small_file_json(const char *path)
{
    g_autofree char *text = small_file_read(path, JSON_BYTES_MAX, NULL);
    if (!text)
        return NULL;
    const char *start = g_str_has_prefix(text, "\uFEFF") ? g_utf8_next_char(text) : text;
    return json_parse(start, strlen(start), NULL);
}

char *small_file_version(const char *text)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

static bool draft_fill(int fd, const char *text, const struct stat *like)
{
    /* Only a member may hand a file to a group, and the text matters more than that. */
    if (fchown(fd, -1, like->st_gid) < 0 && errno != EPERM)
        return false;
    /* A short write leaves errno alone, and means that the disk is full. */
    errno = ENOSPC;
    return write(fd, text, strlen(text)) == (ssize_t)strlen(text)
           && fchmod(fd, like->st_mode & ALLPERMS) == 0 && fsync(fd) == 0;
}

/* The file is compared last of all, which leaves another writer the least room. */
static bool draft_install(const char *draft, const char *path, const char *text,
                          const char *version, gsize limit, GError **error)
{
    static GMutex lock;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    g_autofree char *current = small_file_read(path, limit, error);
    if (!current || strcmp(current, text) == 0)
        return current != NULL;
    g_autofree char *current_version = small_file_version(current);
    if (strcmp(current_version, version) != 0)
        return fail(error, ERROR_CONFLICT, "%s has changed since you opened it", path);
    return rename(draft, path) == 0 || fail_errno(error, errno, "Could not write %s", path);
}

bool small_file_replace(const char *path, const char *text, const char *version, gsize limit,
                        GError **error)
{
    if (strlen(text) > limit)
        return fail(error, ERROR_TOO_LARGE, "The text is larger than %zu KiB", limit / 1024);
    g_autofree char *real = realpath(path, NULL);
    struct stat status;
    if (!real || stat(real, &status) < 0 || access(real, W_OK) < 0)
        return fail_errno(error, errno, "Could not write %s", path);

    g_autofree char *draft = g_strconcat(real, ".XXXXXX", NULL);
    int fd = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0600);
    if (fd < 0)
        return fail_errno(error, errno, "Could not write beside %s", real);
    bool is_done = draft_fill(fd, text, &status)
                       ? draft_install(draft, real, text, version, limit, error)
                       : fail_errno(error, errno, "Could not write %s", path) != NULL;
    close(fd);
    unlink(draft);
    return is_done;
}
