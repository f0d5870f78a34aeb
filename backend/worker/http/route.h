/* A route's entry drives dispatch, validation and the OpenAPI document. */
#pragma once

#include "ptyd/lib/fields.h"

#define API_PREFIX "/api/v1"

typedef struct Request Request;

/* Replies, or parks the request, or fails. */
typedef bool (*Handler)(Request *req, GError **error);

typedef enum {
    HTTP_GET = 1,
    HTTP_POST,
    HTTP_PUT,
    HTTP_PATCH,
    HTTP_DELETE
} Method;

/* Which kinds of caller get as far as the route's SQL, which then decides. */
typedef enum {
    ACCESS_PUBLIC = 1,
    ACCESS_SIGNED_IN,
    ACCESS_USER, /* signed in, or with an API token */
    ACCESS_USER_OR_LINK,
    ACCESS_ANY_CALLER, /* sessions' tokens too */
} Access;

typedef struct {
    Method method;
    const char *path; /* below API_PREFIX; each {name} is a UUID */
    const char *summary;
    Access access;
    const Field *query;
    const Field *body;
    bool takes_bytes;  /* the body is not JSON, and is left to the handler */
    const char *reply; /* a schema in replies.json; without one the reply is 204 */
    bool list;         /* the reply is a page of them */
    bool creates;      /* the reply is 201 */
    const char *media; /* the reply's type, if it is not JSON */
    const char *sql;   /* the function that answers, or that the handler calls */
    Handler handler;
} Route;

const char *method_name(Method method);
