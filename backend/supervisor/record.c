#include "backend/supervisor/record.h"

#include "backend/supervisor/files.h"
#include "backend/supervisor/instance.h"

#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Fields of /proc/PID/stat, counted from the one after the command's name. */
enum {
    STAT_STATE = 0,
    STAT_PARENT = 1,
    STAT_START_TIME = 19
};

const PartName PART_NAMES[PART_COUNT] = {
    [PART_POSTGRES] = { "postgres", "postgres" }, [PART_REDIS] = { "redis", "redis" },
    [PART_KEEPER] = { "keeper", "keeper" },       [PART_CONDUCTOR] = { "conductor", "conductor" },
    [PART_COURIER] = { "courier", "courier" },    [PART_WORKER_1] = { "worker-1", "worker" },
    [PART_WORKER_2] = { "worker-2", "worker" },   [PART_NGINX] = { "nginx", "nginx" },
};

/* NULL if the process has ended. */
static GStrv stat_read(pid_t pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", pid);
    g_autofree char *text = file_read_trimmed(path);
    const char *name_end = text ? strrchr(text, ')') : NULL;
    if (!name_end)
        return NULL;
    g_auto(GStrv) fields = g_strsplit(name_end + 2, " ", -1);
    if (g_strv_length(fields) <= STAT_START_TIME || strchr("ZX", *fields[STAT_STATE]))
        return NULL;
    return g_steal_pointer(&fields);
}

static char *identity_read(pid_t pid)
{
    g_auto(GStrv) fields = stat_read(pid);
    g_autofree char *boot = file_read_trimmed("/proc/sys/kernel/random/boot_id");
    return fields ? g_strdup_printf("%d %s %s", pid, fields[STAT_START_TIME], boot) : NULL;
}

static const char *record_path(const char *name)
{
    return path_in(path_in(instance.home, "pids"), name);
}

static pid_t pid_parse(const char *text)
{
    return text ? strtol(text, NULL, 10) : 0;
}

bool record_write(const char *name, pid_t pid, GError **error)
{
    g_autofree char *identity = identity_read(pid);
    /* It means nothing after a crash of the machine, so it is not synced. */
    return g_file_set_contents_full(record_path(name), identity ? identity : "", -1,
                                    G_FILE_SET_CONTENTS_NONE, 0600, error);
}

pid_t record_pid(const char *name)
{
    g_autofree char *recorded = file_read_trimmed(record_path(name));
    pid_t pid = pid_parse(recorded);
    g_autofree char *identity = identity_read(pid);
    return identity && g_strcmp0(identity, recorded) == 0 ? pid : 0;
}

pid_t engine_pid(void)
{
    pid_t keeper = record_pid(PART_NAMES[PART_KEEPER].name);
    g_autofree char *text = file_read_trimmed(path_in(instance.run_private, "engine.pid"));
    g_auto(GStrv) fields = stat_read(pid_parse(text));
    return keeper && fields && pid_parse(fields[STAT_PARENT]) == keeper ? pid_parse(text) : 0;
}

int process_watch(pid_t pid)
{
    return syscall(SYS_pidfd_open, pid, 0);
}
