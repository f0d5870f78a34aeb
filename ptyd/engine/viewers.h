/* Who watches a terminal. A viewer is known by its ticket for as long as its lease lasts. */
#pragma once

#include "ptyd/engine/pty.h"

typedef enum {
    NEEDS_OUTPUT,
    NEEDS_CATCH_UP, /* a snapshot, which may have little scrollback */
    NEEDS_EVERYTHING,
} ViewerNeed;

typedef struct {
    Pty *pty;
    Seat *seat;

    /* These belong to frames.c. */
    ViewerNeed need;
    guint64 offset;     /* where the next output frame starts */
    GQueue unacked;     /* the cost of each such frame, ending with the last one sent */
    gsize unacked_cost; /* their sum */
    gint64 next_snapshot_at;
    bool lacks_scrollback, is_closed;

    /* These belong to keys.c. */
    GHashTable *early_keys; /* seq to GBytes */
    gsize early_bytes;
    gint64 gap_since;
} Viewer;

typedef struct {
    const char *viewer, *ticket, *topic;
    const char *user_id; /* may be NULL */
    bool can_type;
} Lease;

/* Starts or renews the lease. */
Viewer *viewer_attach(Pty *pty, const Lease *lease, GError **error);
Viewer *viewer_find(const char *ticket, GError **error);

/* Each frees the viewer. A closed one is told why; a detached one's counts are forgotten. */
void viewer_close(Viewer *viewer, const char *reason);
void viewer_detach(Viewer *viewer);

void viewers_revoke(const char *user_id);

/* Takes over the viewers that an earlier engine left in the terminal's memory. */
void viewers_restore(Pty *pty);
