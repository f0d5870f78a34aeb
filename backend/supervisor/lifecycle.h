/* What each job does, and in which order. */
#pragma once

#include "backend/supervisor/job.h"

/* Makes the service account, the key and the folder of the sockets. */
bool lifecycle_prepare(GError **error);

/* Returns the job's outcome: for `resume`, the number of sessions as `resumed`. */
json_t *lifecycle_run(Job job, GError **error);

/* Stops every part. */
void lifecycle_stop(void);
