/* The modes that CSI h sets and CSI l resets. */
#pragma once

#include "model.h"

/* The values of a DECRQM reply. */
typedef enum {
    MODE_UNKNOWN,
    MODE_SET,
    MODE_RESET,
    MODE_ALWAYS_SET,
    MODE_ALWAYS_RESET,
} ModeStatus;

void modes_set(Screen *screen, const Params *params, bool on);
void modes_set_private(Screen *screen, const Params *params, bool on);
ModeStatus modes_status(const Screen *screen, int number);
ModeStatus modes_private_status(const Screen *screen, int number);

/* Appends what sets these modes in a fresh terminal. Origin mode sends its cursor home. */
void modes_append(const Modes *modes, GString *out);
