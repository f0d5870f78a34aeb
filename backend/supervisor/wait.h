/* Jobs are written as plain sequences. While one waits, parts heal and calls are answered. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A time on the monotonic clock. */
gint64 deadline_in(guint seconds);

/* Runs the main loop for a few milliseconds. False, at once, when the deadline has passed. */
bool wait_a_moment(gint64 deadline);
