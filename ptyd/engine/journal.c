#include "ptyd/engine/journal.h"

#include <string.h>

#define LOOSE_BYTES_MIN (32 * 1024)

Journal *journal_current(Memory *memory)
{
    return &memory->journals[memory->current_journal];
}

const char *journal_bytes(Memory *memory)
{
    return memory->journal_bytes[memory->current_journal];
}

guint64 journal_offset(Memory *memory)
{
    const Journal *journal = journal_current(memory);
    return journal->start + journal->output_bytes;
}

const char *journal_output_from(Memory *memory, guint64 offset)
{
    const Journal *journal = journal_current(memory);
    if (offset < journal->start)
        return NULL;
    return journal_bytes(memory) + journal->snapshot_bytes + (offset - journal->start);
}

bool journal_is_full(Memory *memory)
{
    return journal_current(memory)->output_bytes > JOURNAL_OUTPUT_BYTES_MAX - JOURNAL_READ_BYTES;
}

char *journal_end(Memory *memory)
{
    const Journal *journal = journal_current(memory);
    return memory->journal_bytes[memory->current_journal] + journal->snapshot_bytes
           + journal->output_bytes;
}

void journal_commit(Memory *memory, gsize length)
{
    journal_current(memory)->output_bytes += length;
}

gsize journal_uncommitted(Memory *memory)
{
    if (journal_is_full(memory))
        return 0;
    /* NULs at the end of that read go uncounted, but a terminal ignores them. */
    const char *end = journal_end(memory);
    gsize length = JOURNAL_READ_BYTES;
    while (length > 0 && end[length - 1] == 0)
        length--;
    return length;
}

bool journal_is_loose(Memory *memory)
{
    const Journal *journal = journal_current(memory);
    return journal->output_bytes > MAX(LOOSE_BYTES_MIN, journal->snapshot_bytes / 4);
}

void journal_restart(Memory *memory, int cols, int rows, const char *snapshot, gsize length)
{
    guint32 old = memory->current_journal;
    guint32 next = 1 - old;
    /* An engine may have died while it wrote there. */
    memory_release(memory->journal_bytes[next], sizeof memory->journal_bytes[next]);
    memcpy(memory->journal_bytes[next], snapshot, length);
    memory->journals[next] = (Journal){
        .start = journal_offset(memory),
        .cols = cols,
        .rows = rows,
        .snapshot_bytes = length,
    };
    memory->current_journal = next;
    memory_release(memory->journal_bytes[old], sizeof memory->journal_bytes[old]);
}
