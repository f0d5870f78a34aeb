/* Callers on the engine's socket who hear what a terminal does, at a rate that they can bear. */
#pragma once

#include "ptyd/lib/channel.h"

typedef struct {
    const char *pty_id;
    GList *channels;
    guint timer; /* runs for one interval after a notice */
    guint notices_in_interval;
    bool has_unsent_change;
    char *unsent_title;
} Observers;

void observers_add(Observers *observers, Channel *channel);
void observers_remove(Observers *observers, Channel *channel);
void observers_clear(Observers *observers);

void observers_changed(Observers *observers);
void observers_title(Observers *observers, const char *title);
void observers_signal(Observers *observers, int number, const char *text);
