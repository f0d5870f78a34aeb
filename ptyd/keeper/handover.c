#include "ptyd/keeper/handover.h"

#include "ptyd/keeper/processes.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

/* Names the descriptor of the state, which is JSON. */
#define VARIABLE "CTERM_KEEPER_HANDOVER"
/* Keys may be added freely. A change of meaning needs a new version, and a reader for the old. */
#define VERSION 1

static void descriptor_keep(int fd, bool survives_exec)
{
    if (fd >= 0)
        fcntl(fd, F_SETFD, survives_exec ? 0 : FD_CLOEXEC);
}

static void descriptors_keep(int listener, bool survive_exec)
{
    descriptor_keep(listener, survive_exec);
    g_autoptr(GList) processes = processes_list();
    for (GList *link = processes; link; link = link->next) {
        const Process *process = link->data;
        descriptor_keep(process->report, survive_exec);
        descriptor_keep(process->master, survive_exec);
        descriptor_keep(process->memory, survive_exec);
    }
}

static json_t *state_describe(int listener)
{
    json_t *entries = json_array();
    g_autoptr(GList) processes = processes_list();
    for (GList *link = processes; link; link = link->next) {
        const Process *process = link->data;
        json_array_append_new(entries,
                              json_pack("{s:s, s:i, s:i, s:i, s:i, s:i, s:i}", "id", process->id,
                                        "pid", process->pid, "reaper", process->reaper, "status",
                                        process->status, "report", process->report, "master",
                                        process->master, "memory", process->memory));
    }
    return json_pack("{s:i, s:i, s:o}", "version", VERSION, "listener", listener, "processes",
                     entries);
}

void handover_exec(const char *path, int listener, GError **error)
{
    g_autoptr(json_t) state = state_describe(listener);
    g_autofree char *text = json_to_string(state);
    ssize_t length = (ssize_t)strlen(text);
    int fd = memfd_create("cterm-handover", 0);
    if (fd >= 0 && pwrite(fd, text, length, 0) == length) {
        g_autofree char *number = g_strdup_printf("%d", fd);
        g_auto(GStrv) env = g_environ_setenv(g_get_environ(), VARIABLE, number, true);
        descriptors_keep(listener, true);
        execle(path, path, NULL, env);
    }
    fail_errno(error, errno, "Could not restart as %s", path);
    descriptors_keep(listener, false);
    if (fd >= 0)
        close(fd);
}

bool handover_is_waiting(void)
{
    return g_getenv(VARIABLE) != NULL;
}

static json_t *state_read(GError **error)
{
    int fd = (int)g_ascii_strtoll(g_getenv(VARIABLE), NULL, 10);
    g_unsetenv(VARIABLE);
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, false, error);
    close(fd);
    if (!file)
        return NULL;
    return json_parse(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), error);
}

int handover_take(GError **error)
{
    g_autoptr(json_t) state = state_read(error);
    if (!state)
        return -1;
    if (field_int(state, "version") != VERSION) {
        fail(error, ERROR_CONFLICT, "This keeper cannot take over from one of state version %ld",
             field_int(state, "version"));
        return -1;
    }

    size_t index;
    json_t *entry;
    json_array_foreach(json_object_get(state, "processes"), index, entry) {
        Process process = {
            .pid = (pid_t)field_int(entry, "pid"),
            .reaper = (pid_t)field_int(entry, "reaper"),
            .status = (int)field_int(entry, "status"),
            .report = (int)field_int(entry, "report"),
            .master = (int)field_int(entry, "master"),
            .memory = (int)field_int(entry, "memory"),
        };
        g_strlcpy(process.id, field_str(entry, "id"), sizeof process.id);
        process_inherit(&process);
    }
    int listener = (int)field_int(state, "listener");
    descriptors_keep(listener, false);
    return listener;
}
