/*
 * What each viewer is sent, and when. Output is served straight from the journal, within a window
 * that the viewer reopens by acknowledging. A viewer that falls behind skips to a snapshot, so it
 * never slows the program and never has much to read before it sees the effect of Ctrl-C.
 */
#pragma once

#include "ptyd/engine/viewers.h"
#include "ptyd/lib/bus.h"

void frames_init(Bus *bus);

/* Sends each viewer what it is due. */
void frames_send(Pty *pty);

void frames_note_output(Pty *pty);
void frames_note_input(Pty *pty);
void frames_note_resize(Pty *pty);
/* The link to Redis is back, and frames may have been lost with it. */
void frames_note_link(Pty *pty);

/* Forgets what was sent: the viewer is due a whole snapshot. */
void frames_start_over(Viewer *viewer);
void frames_acknowledge(Viewer *viewer, gint64 frame);
void frames_close(Viewer *viewer, const char *reason);
