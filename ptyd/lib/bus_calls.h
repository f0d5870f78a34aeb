/* Calls from workers to a part of a host, over Redis. */
#pragma once

#include "ptyd/lib/bus.h"
#include "ptyd/lib/call.h"

#define PART_ENGINE "engine"
#define PART_CONDUCTOR "conductor"

char *bus_calls_topic(const char *host_id, const char *part);

/* The text that a caller publishes. `deadline` is wall-clock time in microseconds. */
char *bus_calls_request(gint64 id, const char *name, const json_t *args, const char *reply_topic,
                        gint64 deadline);

/* Answers calls to this part of the host. Those that arrive past their deadline are dropped. */
void bus_calls_serve(Bus *bus, const char *host_id, const char *part,
                     const Command *const *commands, void *context);
