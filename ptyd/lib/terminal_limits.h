/* Limits that ptyd and its callers both check. */
#pragma once

#define COLS_MIN 2
#define COLS_MAX 500
#define ROWS_MIN 1
#define ROWS_MAX 200
#define KEYS_CHARS_MAX (256 * 1024)
#define TICKET_CHARS_MAX 128
#define ONCE_CHARS_MAX 300
#define VIEWER_LEASE_SECONDS 30

/* Where the engine finds its socket to the keeper. */
#define ENGINE_KEEPER_FD 3
