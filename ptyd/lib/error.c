#include "ptyd/lib/error.h"

#include "ptyd/lib/json.h"

#include <errno.h>

typedef struct {
    char *field;
} CtermErrorPrivate;

static void cterm_error_private_init(CtermErrorPrivate *extra)
{
    extra->field = NULL;
}

static void cterm_error_private_copy(const CtermErrorPrivate *from, CtermErrorPrivate *to)
{
    to->field = g_strdup(from->field);
}

static void cterm_error_private_clear(CtermErrorPrivate *extra)
{
    g_free(extra->field);
}

G_DEFINE_EXTENDED_ERROR(CtermError, cterm_error)

static const char *const CODE_NAMES[] = {
    [ERROR_INTERNAL] = "internal",         [ERROR_MALFORMED] = "malformed",
    [ERROR_INVALID] = "invalid",           [ERROR_UNAUTHORIZED] = "unauthorized",
    [ERROR_FORBIDDEN] = "forbidden",       [ERROR_NOT_FOUND] = "not_found",
    [ERROR_METHOD] = "method_not_allowed", [ERROR_CONFLICT] = "conflict",
    [ERROR_TOO_LARGE] = "too_large",       [ERROR_THROTTLED] = "throttled",
    [ERROR_UNAVAILABLE] = "unavailable",
};

static void *error_set(GError **error, ErrorCode code, const char *field, const char *message)
{
    g_set_error_literal(error, CTERM_ERROR, code, message);
    if (error && field)
        cterm_error_get_private(*error)->field = g_strdup(field);
    return NULL;
}

void *fail(GError **error, ErrorCode code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    return error_set(error, code, NULL, message);
}

void *fail_field(GError **error, const char *field, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    return error_set(error, ERROR_INVALID, field, message);
}

static ErrorCode errno_code(int number)
{
    switch (number) {
    case ENOENT:
    case ENOTDIR:
        return ERROR_NOT_FOUND;
    case EACCES:
    case EPERM:
    case EROFS:
        return ERROR_FORBIDDEN;
    case EEXIST:
        return ERROR_CONFLICT;
    case ENAMETOOLONG:
    case ELOOP:
    case EISDIR:
        return ERROR_INVALID;
    default:
        return ERROR_INTERNAL;
    }
}

void *fail_errno(GError **error, int number, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *what = g_strdup_vprintf(format, args);
    va_end(args);
    return fail(error, errno_code(number), "%s: %s", what, g_strerror(number));
}

void *fail_named(GError **error, const char *code_name, const char *field, const char *message)
{
    for (guint code = 0; code < G_N_ELEMENTS(CODE_NAMES); code++) {
        if (g_strcmp0(CODE_NAMES[code], code_name) == 0)
            return error_set(error, code, field, message);
    }
    return error_set(error, ERROR_INTERNAL, field, message);
}

ErrorCode error_code(const GError *error)
{
    return error->domain == CTERM_ERROR ? (ErrorCode)error->code : ERROR_INTERNAL;
}

const char *error_code_name(ErrorCode code)
{
    return CODE_NAMES[code];
}

const char *error_field(const GError *error)
{
    return error->domain == CTERM_ERROR ? cterm_error_get_private(error)->field : NULL;
}

json_t *error_to_json(const GError *error)
{
    return json_pack("{s:s, s:o, s:s*}", "code", error_code_name(error_code(error)), "message",
                     json_text(error->message, -1), "field", error_field(error));
}

GError *error_from_json(const json_t *json)
{
    GError *error = NULL;
    fail_named(&error, field_str(json, "code"), field_str(json, "field"),
               field_str_or(json, "message", "The call failed"));
    return error;
}
