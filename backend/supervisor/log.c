#include "backend/supervisor/log.h"

#include "backend/supervisor/program.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOG_BYTES_MAX (8 * 1024 * 1024)
#define TAIL_LINES 4
#define TAIL_BYTES_MAX 4096

off_t log_size(const char *name)
{
    struct stat found;
    return stat(log_path(name), &found) == 0 ? found.st_size : 0;
}

char *log_tail(const char *name, off_t offset)
{
    char bytes[TAIL_BYTES_MAX];
    gsize length = 0;
    FILE *file = fopen(log_path(name), "re");
    if (file) {
        fseeko(file, MAX(offset, log_size(name) - TAIL_BYTES_MAX), SEEK_SET);
        length = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
    }
    g_autofree char *text = g_utf8_make_valid(bytes, length);
    g_auto(GStrv) lines = g_strsplit(g_strstrip(text), "\n", -1);
    guint count = g_strv_length(lines);
    GString *tail = g_string_new(NULL);
    for (guint index = count - MIN(count, TAIL_LINES); index < count; index++)
        g_string_append_printf(tail, "\n    %s", lines[index]);
    return g_string_free(tail, false);
}

void log_rotate(const char *name)
{
    if (log_size(name) < LOG_BYTES_MAX)
        return;
    g_autoptr(GMappedFile) text = g_mapped_file_new(log_path(name), false, NULL);
    g_autofree char *older = g_strconcat(log_path(name), ".1", NULL);
    if (text)
        g_file_set_contents_full(older, g_mapped_file_get_contents(text),
                                 g_mapped_file_get_length(text), G_FILE_SET_CONTENTS_NONE, 0600,
                                 NULL);
    if (truncate(log_path(name), 0) < 0)
        g_warning("Could not empty %s", log_path(name));
}

void log_kill_writers(const char *name)
{
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *entry; processes && (entry = g_dir_read_name(processes));) {
        pid_t pid = strtol(entry, NULL, 10);
        g_autofree char *link = g_strdup_printf("/proc/%d/fd/2", pid);
        /* Not stat(), which could hang on a stranger's file in a dead network mount. */
        g_autofree char *target = pid > 0 ? g_file_read_link(link, NULL) : NULL;
        if (g_strcmp0(target, log_path(name)) == 0)
            kill(pid, SIGKILL);
    }
}
