/* A terminal that the keeper has handed to the engine: its output, screen and input. */
#pragma once

#include "ptyd/engine/journal.h"
#include "ptyd/engine/observers.h"
#include "ptyd/engine/poller.h"
#include "ptyd/screen/screen.h"

/* When output goes to the viewers. It belongs to frames.c. Times are monotonic. */
typedef struct {
    gint64 sent_at;
    guint64 sent_offset;
    guint eager_reads; /* reads that may be the echo of a key */
    gint64 measured_since, busy_until;
    guint64 measured_offset;
    gint64 rested_at; /* when the next snapshot may be taken */
    guint timer;
    gint64 timer_at;
} Pace;

typedef struct {
    char id[UUID_CHARS + 1];
    PollerWatch master;
    Memory *memory;
    Screen *screen;
    GString *answers; /* to the queries in new output; NULL in a replay */
    bool has_ended;
    guint tidy_timer, redraw_timer;
    Observers observers;
    GList *viewers;
    Pace pace;
} Pty;

/* Takes `master`, and restores what an earlier engine left in the memory. */
Pty *pty_adopt(const char *id, int master, int memory_fd, GError **error);

Pty *pty_find(const char *id, GError **error);
/* A list of Pty, which the caller frees with g_list_free(). */
GList *ptys_list(void);

/* Fails if the program has ended. */
bool pty_check_live(const Pty *pty, GError **error);

/* Types what waits in the input queue, now or as the program makes room. */
void pty_type_queued(Pty *pty);
bool pty_resize(Pty *pty, int cols, int rows, GError **error);

/* The program's tree is gone: reads the rest of its output, and closes the viewers. */
void pty_end(Pty *pty);
void pty_forget(Pty *pty);
