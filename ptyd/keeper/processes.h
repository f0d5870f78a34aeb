/* The programs that the keeper has spawned, from `spawn` until they are forgotten. */
#pragma once

#include "ptyd/keeper/spawn.h"
#include "ptyd/lib/channel.h"
#include "ptyd/lib/uuid.h"

typedef struct {
    char id[UUID_CHARS + 1];
    pid_t pid;    /* the program's; 0 while it starts */
    pid_t reaper; /* 0 once the tree is gone */
    int status;   /* from waitpid(), once the tree is gone */
    int report;   /* -1 once the program has started */
    int master;   /* -1 without a terminal */
    int memory;   /* the engine's state; -1 without a terminal */

    /* Callers hear of a start or an end only after the engine has. */
    bool is_announced, is_end_announced;
    GQueue spawn_calls;
    guint report_watch, start_timer;
} Process;

Process *process_find(const char *id);

/* A list of Process, which the caller frees with g_list_free(). */
GList *processes_list(void);

/* `cols` is 0 for a program without a terminal. */
Process *process_spawn(const char *id, Spawn *spawn, int cols, int rows, GError **error);

/* Takes over a process from the keeper that ran before exec. */
void process_inherit(const Process *inherited);

/* Takes the call, and answers it with the pid once the program runs. */
void process_await_start(Process *process, Call *call);

void process_end(const Process *process);
void process_forget(Process *process);

/* What `watch` says of it. */
json_t *process_describe(const Process *process);

/* Returns whether the pid was a reaper's. */
bool processes_reaped(pid_t pid, int status);
bool processes_have_reaper(pid_t pid);

/* Watchers get the notice `exited`. */
void processes_watch(Channel *watcher);
void processes_unwatch(Channel *watcher);
