#pragma once

#include <glib.h>
#include <stdbool.h>

/* A measurement that went wrong must not yield a figure, so this exits unless `holds`. */
void require(bool holds, const char *what);

/* `start` is from g_get_monotonic_time(). */
double ms_since(gint64 start);
/* One figure a line, which is all that the rows read. */
void figure_print(double value);

void text_write(int fd, const char *text, gsize length);
GStrv file_lines(const char *path);
/* Runs a hook command as an agent does, with the payload on a pipe, and waits for its exit. */
void hook_run(char *const *argv, const char *payload);
