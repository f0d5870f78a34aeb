/*
 * Which process is which part, kept in CTERM_HOME/pids so that it outlives the supervisor. A record
 * also holds the boot and the start time, so a reused pid is never taken for a part.
 */
#pragma once

#include "ptyd/lib/error.h"

#include <stdbool.h>
#include <sys/types.h>

#define SUPERVISOR_RECORD "supervisor"

typedef struct {
    const char *name;
    const char *kind; /* the name that `cterm status` shows */
} PartName;

typedef enum {
    PART_POSTGRES,
    PART_REDIS,
    PART_KEEPER,
    PART_CONDUCTOR,
    PART_COURIER,
    PART_WORKER_1,
    PART_WORKER_2,
    PART_NGINX,
    PART_COUNT,
} PartId;

/* In the order of starting. They stop in reverse, so the conductor never sees the keeper go. */
extern const PartName PART_NAMES[PART_COUNT];

bool record_write(const char *name, pid_t pid, GError **error);

/* Each returns 0 unless the process is alive. */
pid_t record_pid(const char *name);
pid_t engine_pid(void);

/* A descriptor that becomes readable when the process ends, whoever its parent is. */
int process_watch(pid_t pid);
