/* What all of a worker's threads share. Both are set before the first request. */
#pragma once

#include "ptyd/lib/bus.h"

extern Bus *worker_bus;
extern char *worker_openapi;
