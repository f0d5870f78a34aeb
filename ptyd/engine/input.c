#include "ptyd/engine/input.h"

#include "ptyd/lib/error.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define WRITE_BYTES 1024
/* A key at a time uses only the first page, which is not worth giving back. */
#define KEPT_BYTES 4096

gsize input_length(const Memory *memory)
{
    InputSpan span = memory->input_span;
    return span.length;
}

bool input_check_room(const Memory *memory, gsize length, GError **error)
{
    gsize waiting = input_length(memory);
    if (length > INPUT_BYTES_MAX - waiting)
        return fail(error, ERROR_THROTTLED,
                    "The program is not reading its input: %zu bytes are still waiting", waiting);
    return true;
}

bool input_add(Memory *memory, const char *bytes, gsize length, GError **error)
{
    if (!input_check_room(memory, length, error))
        return false;
    InputSpan span = memory->input_span;
    gsize end = (span.start + span.length) % INPUT_BYTES_MAX;
    gsize before_wrap = MIN(length, INPUT_BYTES_MAX - end);
    memcpy(memory->input + end, bytes, before_wrap);
    memcpy(memory->input, bytes + before_wrap, length - before_wrap);
    span.length += length;
    memory->input_span = span;
    return true;
}

static InputSpan span_after(InputSpan span, gsize count)
{
    return (InputSpan){ (span.start + count) % INPUT_BYTES_MAX, span.length - count };
}

void input_discard(Memory *memory)
{
    InputSpan span = memory->input_span;
    memory->input_span = (InputSpan){ 0 };
    if (span.start + span.length > KEPT_BYTES)
        memory_release(memory->input, sizeof memory->input);
}

bool input_flush(Memory *memory, int fd)
{
    InputSpan span = memory->input_span;
    while (span.length > 0) {
        gsize count = MIN(span.length, INPUT_BYTES_MAX - span.start);
        count = MIN(count, WRITE_BYTES);
        /* Counted first: SIGKILL mostly lands as a system call returns, with the bytes typed. */
        memory->input_span = span_after(span, count);
        ssize_t written = write(fd, memory->input + span.start, count);
        span = span_after(span, MAX(written, 0));
        memory->input_span = span;
        if (written < 0 && errno != EAGAIN && errno != EINTR)
            break;
        if (written < (ssize_t)count)
            return true;
    }
    input_discard(memory);
    return false;
}

static guint64 once_hash(const char *once)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, once, -1);
    digest[2 * sizeof(guint64)] = '\0';
    return g_ascii_strtoull(digest, NULL, 16);
}

bool input_has_once(const Memory *memory, const char *once)
{
    guint64 hash = once_hash(once);
    for (guint index = 0; index < ONCES_KEPT; index++) {
        if (memory->onces[index] == hash)
            return true;
    }
    return false;
}

void input_note_once(Memory *memory, const char *once)
{
    memory->onces[memory->once_count % ONCES_KEPT] = once_hash(once);
    memory->once_count++;
}
