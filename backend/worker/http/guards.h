/* What keeps other sites out: the Host and Origin checks, and the sign-in cookie. */
#pragma once

#include "backend/worker/http/request.h"

/* Users open `url`, and sessions `session_url` if there is one. Needs the instance's key. */
bool guards_init(const char *url, const char *session_url, GError **error);

/* The public address without a final slash. */
const char *guards_public_url(void);

bool guards_check(const Request *req, GError **error);

/* The bearer token, else the cookie's value, else NULL. */
char *guards_read_secret(const Request *req);

/* Without a secret, removes the cookie. */
void guards_set_cookie(Request *req, const char *secret);
