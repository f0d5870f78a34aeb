#pragma once

#include "ptyd/lib/error.h"

#include <stdbool.h>

/* Fails with the reason why nginx could not listen on HOST:PORT. */
bool port_check_free(const char *listen, bool is_port_ours, GError **error);

bool listen_is_loopback(const char *listen);
