/*
 * Rebuilds a request to the model from the transcript, read backwards from just after the response.
 *
 * An `api-request` record keeps the first `keep` messages of its `base` request and names the rest
 * by hash. It has `params` only when they changed, and names its system prompt and tools by the
 * hash of an `api-request-shape`. A message has an `api-request-blob` only if the conversation's
 * own records do not spell it, so those are hashed here as the CLI hashes them.
 */
#pragma once

#include "ptyd/lib/json.h"

typedef struct Rebuild Rebuild;

/* `records` are the response's. */
Rebuild *rebuild_new(json_t *records);
void rebuild_free(Rebuild *rebuild);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rebuild, rebuild_free)

/* Takes the whole lines that come before those read so far. Returns whether it needs more. */
bool rebuild_read(Rebuild *rebuild, const char *bytes, gsize length);

/* { request, response, missing }. The request is null if the transcript has none. */
json_t *rebuild_finish(Rebuild *rebuild);
