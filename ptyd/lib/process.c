#include "ptyd/lib/process.h"

#include <glib-unix.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

static void log_line(G_GNUC_UNUSED const char *domain, GLogLevelFlags level, const char *message,
                     G_GNUC_UNUSED void *data)
{
    if (level & (G_LOG_LEVEL_DEBUG | G_LOG_LEVEL_INFO))
        return;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format_iso8601(now);
    const char *severity = level & G_LOG_LEVEL_MESSAGE   ? "info"
                           : level & G_LOG_LEVEL_WARNING ? "warning"
                                                         : "critical";
    g_autofree char *line = g_utf8_make_valid(message, -1);
    /* Messages quote users' text, which must not forge a line or drive the reader's terminal. */
    for (char *at = line; *at; at++)
        *at = g_ascii_iscntrl(*at) ? ' ' : *at;
    fprintf(stderr, "%s %s %s: %s\n", time, g_get_prgname(), severity, line);
}

void process_init(const char *name)
{
    g_set_prgname(name);
    g_log_set_default_handler(log_line, NULL);
    signal(SIGPIPE, SIG_IGN);

    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

const char *process_setting(const char *variable)
{
    const char *value = g_getenv(variable);
    if (value && *value)
        return value;
    g_warning("%s is not set", variable);
    exit(EXIT_FAILURE);
}

void process_die(const GError *error)
{
    g_warning("%s", error->message);
    exit(EXIT_FAILURE);
}

guint process_poll_fd(int fd, GIOCondition condition, GUnixFDSourceFunc ready, void *data)
{
    g_autoptr(GSource) source = g_unix_fd_source_new(fd, condition);
    g_source_set_callback(source, G_SOURCE_FUNC(ready), data, NULL);
    /* Otherwise GLib takes the descriptor out of its poll set for each call and wakes itself. */
    g_source_set_can_recurse(source, true);
    return g_source_attach(source, NULL);
}

static gboolean loop_quit(void *loop)
{
    g_main_loop_quit(loop);
    return G_SOURCE_CONTINUE;
}

void process_run(void)
{
    GMainLoop *loop = g_main_loop_new(NULL, false);
    g_unix_signal_add(SIGTERM, loop_quit, loop);
    g_unix_signal_add(SIGINT, loop_quit, loop);
    g_main_loop_run(loop);
}
