/*
 * The reply half of FastCGI. libfcgi accepts and parses a request, then gives up its socket, so
 * that a stream or a call to a host holds no thread.
 */
#pragma once

#include <glib.h>

void wire_append(GString *out, int request_id, const char *bytes, gsize length);
void wire_append_end(GString *out, int request_id);
