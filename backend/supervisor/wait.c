#include "backend/supervisor/wait.h"

#define MOMENT_MS 10

gint64 deadline_in(guint seconds)
{
    return g_get_monotonic_time() + seconds * G_TIME_SPAN_SECOND;
}

static gboolean on_moment_over(void *is_over)
{
    *(bool *)is_over = true;
    return G_SOURCE_REMOVE;
}

bool wait_a_moment(gint64 deadline)
{
    if (g_get_monotonic_time() > deadline)
        return false;
    bool is_over = false;
    g_timeout_add(MOMENT_MS, on_moment_over, &is_over);
    while (!is_over)
        g_main_context_iteration(NULL, true);
    return true;
}
