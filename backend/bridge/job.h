#pragma once

#include "ptyd/lib/call.h"

typedef json_t *(*JobWork)(const json_t *args, GError **error);

/* Answers the call from a thread, so that a slow disk or shell holds up no transcript. */
json_t *job_start(Call *call, JobWork work);
