/*
 * Calls to a host, over Redis. The request waits without a thread. A call is sent again until it
 * is answered, since Redis or the host may restart meanwhile, so each must be safe to repeat.
 */
#pragma once

#include "backend/worker/http/request.h"
#include "ptyd/lib/bus_calls.h"

/* Carries on with a request once its host has answered, like a Handler. */
typedef bool (*HostStep)(Request *req, json_t *result, GError **error);

typedef struct {
    const char *host_id;
    const char *part;
    const char *name;
    json_t *args;       /* taken */
    HostStep then;      /* without one, the result is the reply */
    bool may_fail;      /* `then` runs on failure too, with a NULL result */
    int wait_seconds;   /* default 10 */
    const char *caller; /* whom it counts against, if the request has no credential */
} HostCall;

void host_calls_init(void);

/* Returns true, so that a handler can end with it. */
bool host_call(Request *req, HostCall call);

/*
 * Has a bridge do something as its user. `place` is SQL's word that the caller may: it has host_id
 * and user_id. Takes `args`. A `payload` in them, or in the result, is the call's bytes as base64.
 */
bool bridge_call(Request *req, const json_t *place, const char *name, json_t *args, HostStep then);
