#pragma once

#include "backend/worker/http/route.h"

#include <fcgiapp.h>

#define BODY_BYTES_MAX (16 * 1024 * 1024)

struct Request {
    int fd; /* -1 once answered or handed to a stream */
    int id;
    GStrv params;
    GString *body;
    GString *headers; /* further lines for the reply */
    const Route *route;
    json_t *args; /* path, query and body in one object */
    char *secret; /* the caller's token or cookie */
    char *secret_hash;
    bool is_immutable; /* the caller's browser may keep the reply */
    int retry_seconds; /* for a refusal that passes; 1 unless set */
    void *held;        /* given to `release` when the request is freed */
    GDestroyNotify release;
    json_t *kept; /* for a handler, across a call to a host */
};

/* Reads the body and takes the socket away from libfcgi. */
Request *request_take(FCGX_Request *fcgi);
Request *request_ref(Request *req);
void request_unref(Request *req);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Request, request_unref)

/* A FastCGI parameter such as HTTP_HOST; NULL if it is missing or empty. */
const char *request_param(const Request *req, const char *name);

/* An id that only repeats of this request share: those with its caller and Idempotency-Key. */
char *request_once(const Request *req);

/* These send the route's success, and return true so that a handler can end with them. */
bool request_reply(Request *req, const json_t *json);
bool request_reply_bytes(Request *req, const char *media, const char *bytes, gsize length);

void request_fail(Request *req, const GError *error);
