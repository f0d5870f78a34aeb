/* Runs an SQL function as the request's caller: one statement, one transaction. */
#pragma once

#include "backend/store/db.h"
#include "backend/worker/http/request.h"

#define CALLER_ROLE "cterm_caller"

void sql_init(const char *conninfo);

/* For a function that leaves no event. */
json_t *sql_read(Request *req, const char *function, const json_t *args, GError **error);

/* For the request's one change: honours Idempotency-Key, and rings the bells after the commit. */
json_t *sql_change(Request *req, const char *function, const json_t *args, GError **error);

/* Replies with the function's result for the request's arguments, without parsing it. */
bool sql_answer(Request *req, const char *function, GError **error);
