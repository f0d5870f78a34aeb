/* Calls that hold a thread or much memory for long. One user gets only a few at once. */
#pragma once

#include "backend/worker/http/request.h"

/* Counts the request as one of those, until it is freed. */
bool heavy_begin(Request *req, GError **error);

/* A handler for a route whose SQL is heavy when the request has a search in `q`. */
bool heavy_search(Request *req, GError **error);
