#pragma once

#include "backend/worker/http/request.h"

/* Refuses a table with an entry that lacks its access, or a way to answer. */
bool router_check_routes(GError **error);

/* Checks the request against its route, and runs that. Any failure is answered. */
void router_dispatch(Request *req);
