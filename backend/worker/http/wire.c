#include "backend/worker/http/wire.h"

#include <fastcgi.h>

static void record_append(GString *out, int type, int request_id, const char *bytes, gsize length)
{
    FCGI_Header header = {
        .version = FCGI_VERSION_1,
        .type = type,
        .requestIdB1 = request_id >> 8,
        .requestIdB0 = request_id,
        .contentLengthB1 = length >> 8,
        .contentLengthB0 = length,
    };
    g_string_append_len(out, (const char *)&header, sizeof header);
    g_string_append_len(out, bytes, length);
}

void wire_append(GString *out, int request_id, const char *bytes, gsize length)
{
    for (gsize at = 0; at < length; at += FCGI_MAX_LENGTH)
        record_append(out, FCGI_STDOUT, request_id, bytes + at, MIN(length - at, FCGI_MAX_LENGTH));
}

void wire_append_end(GString *out, int request_id)
{
    FCGI_EndRequestBody end = { .protocolStatus = FCGI_REQUEST_COMPLETE };
    record_append(out, FCGI_STDOUT, request_id, "", 0);
    record_append(out, FCGI_END_REQUEST, request_id, (const char *)&end, sizeof end);
}
