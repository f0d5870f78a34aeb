/* A terminal's screen in lasting form: a snapshot, and the program's output since. */
#pragma once

#include "ptyd/engine/memory.h"

/* The kernel hands over no more of a terminal's output at once. */
#define JOURNAL_READ_BYTES 4096

Journal *journal_current(Memory *memory);

/* The snapshot, with the output directly after it. */
const char *journal_bytes(Memory *memory);

/* How many bytes the program has written in all. */
guint64 journal_offset(Memory *memory);

/* The output from `offset` on, or NULL if a snapshot has replaced it. */
const char *journal_output_from(Memory *memory, guint64 offset);

/* Unless it is full, JOURNAL_READ_BYTES may be read to its end, and then committed. */
bool journal_is_full(Memory *memory);
char *journal_end(Memory *memory);
void journal_commit(Memory *memory, gsize length);

/* How many bytes at the end an engine read and did not live to commit. */
gsize journal_uncommitted(Memory *memory);

/* Whether a new snapshot would save enough memory to be worth its time. */
bool journal_is_loose(Memory *memory);

/* Replaces everything by this snapshot, which is at most JOURNAL_SNAPSHOT_BYTES_MAX long. */
void journal_restart(Memory *memory, int cols, int rows, const char *snapshot, gsize length);
