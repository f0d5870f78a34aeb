/* The one error domain. Its codes cross process boundaries by name and pick the HTTP status. */
#pragma once

#include <glib.h>
#include <jansson.h>

typedef enum {
    ERROR_INTERNAL,
    ERROR_MALFORMED,
    ERROR_INVALID,
    ERROR_UNAUTHORIZED,
    ERROR_FORBIDDEN,
    ERROR_NOT_FOUND,
    ERROR_METHOD,
    ERROR_CONFLICT,
    ERROR_TOO_LARGE,
    ERROR_THROTTLED,
    ERROR_UNAVAILABLE,
} ErrorCode;

GQuark cterm_error_quark(void);
#define CTERM_ERROR cterm_error_quark()

/* Each sets `error` and returns NULL, so `return fail(...)` suits pointers and bools alike. */
void *fail(GError **error, ErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);
void *fail_field(GError **error, const char *field, const char *format, ...) G_GNUC_PRINTF(3, 4);
void *fail_errno(GError **error, int number, const char *format, ...) G_GNUC_PRINTF(3, 4);
void *fail_named(GError **error, const char *code_name, const char *field, const char *message);

/* Errors of other domains count as ERROR_INTERNAL. */
ErrorCode error_code(const GError *error);
const char *error_code_name(ErrorCode code);
const char *error_field(const GError *error);

json_t *error_to_json(const GError *error);
GError *error_from_json(const json_t *json);
