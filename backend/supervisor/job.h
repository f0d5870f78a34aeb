/*
 * The `cterm` command never starts or stops a part itself, since it may be typed in a terminal
 * that the job ends. It hands the job to the supervisor with two descriptors: a pipe for the
 * outcome, and the lock that keeps other commands waiting until the job is done.
 */
#pragma once

#include "ptyd/lib/fields.h"

#define JOB_UP "up"
#define JOB_DOWN "down"
#define JOB_RESTART "restart"
#define JOB_RESTART_ALL "restart-all"

enum {
    JOB_FD_OUTCOME,
    JOB_FD_LOCK,
    JOB_FD_COUNT
};
/* Where a supervisor finds them at its start. */
#define JOB_FD_FIRST 3

typedef struct {
    const char *name;
    bool resume;
} Job;

const char *control_socket_path(void);
const char *supervisor_path(void);

/* Has the supervisor do the job, after starting one if none runs. Returns its outcome. */
json_t *job_submit(Job job, int lock, GError **error);
