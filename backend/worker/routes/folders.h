#pragma once

#include "backend/worker/host_calls.h"

/* Has the caller's host do something with `path` as the caller's Unix account. */
bool folder_call(Request *req, const char *name, const char *path, HostStep then, GError **error);
