/*
 * What a terminal keeps in the memory that the keeper holds, so that the next engine goes on where
 * this one stopped. The engine may be killed between any two instructions, so every change first
 * fills unused space and then takes effect with one store to an _Atomic member.
 *
 * The file is sparse: only pages in use cost memory.
 */
#pragma once

#include "ptyd/lib/terminal_limits.h"
#include "ptyd/lib/uuid.h"

#include <glib.h>
#include <stdatomic.h>

/* An engine that changes this layout must still read the one before, or every screen is lost. */
#define MEMORY_VERSION 1

#define MEMORY_PAGE_BYTES (64 * 1024) /* a multiple of every system's page size */
#define JOURNAL_SNAPSHOT_BYTES_MAX (28 * 1024 * 1024)
#define JOURNAL_OUTPUT_BYTES_MAX (4 * 1024 * 1024)
/* Twice the longest text of one call. */
#define INPUT_BYTES_MAX (2 * 4 * KEYS_CHARS_MAX)
#define ONCES_KEPT 128
#define VIEWERS_MAX 64
#define TOPIC_BYTES_MAX 160

/* A snapshot of the screen, followed by the output since. Every byte after that is zero. */
typedef struct {
    guint64 start; /* the offset of the first byte of output */
    guint32 cols, rows;
    guint32 snapshot_bytes;
    _Atomic guint32 output_bytes; /* those that the screen has parsed and answered */
} Journal;

typedef struct {
    guint32 start, length;
} InputSpan;

/* A viewer's lasting part. A seat keeps its counts after the lease, until another needs it. */
typedef struct {
    _Atomic gint64 lease_end; /* monotonic time; 0 if vacant */
    _Atomic gint64 last_seq;
    _Atomic gint64 last_frame;
    bool can_type;
    bool holds_keys; /* which came early, and do not survive a restart */
    char ticket[TICKET_CHARS_MAX + 1];
    char topic[TOPIC_BYTES_MAX + 1];
    char viewer[UUID_CHARS + 1];
    char user_id[UUID_CHARS + 1];
} Seat;

typedef struct {
    union {
        struct {
            _Atomic guint32 version;
            _Atomic guint32 unfinished_replays;
            _Atomic guint32 current_journal;
            _Atomic guint32 once_count;
            _Atomic guint32 seat_count;
            _Atomic InputSpan input_span;
            Journal journals[2];
            guint64 onces[ONCES_KEPT];
            Seat seats[VIEWERS_MAX];
        };
        /* The buffers start on pages of their own, so that each can be released. */
        char header[MEMORY_PAGE_BYTES];
    };
    char input[INPUT_BYTES_MAX];
    char journal_bytes[2][JOURNAL_SNAPSHOT_BYTES_MAX + JOURNAL_OUTPUT_BYTES_MAX];
} Memory;

G_STATIC_ASSERT(offsetof(Memory, input) == MEMORY_PAGE_BYTES);

/*
 * Memory that is new, or of an unknown version, starts as an empty screen of this size. `was_lost`
 * tells the second case.
 */
Memory *memory_open(int fd, int cols, int rows, bool *was_lost, GError **error);
void memory_close(Memory *memory);

/* Zeroes whole pages and gives them back to the system. */
void memory_release(void *start, gsize length);
