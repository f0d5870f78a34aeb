#pragma once

#include <unistd.h>

/* Closes the descriptor unless it is -1, and makes it -1. GLib has this from 2.76. */
static inline void descriptor_close(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}
