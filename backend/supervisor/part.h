/* Keeps each part running, whether this supervisor started it or an earlier one did. */
#pragma once

#include "backend/supervisor/record.h"

/* Takes over the parts that still run. Returns how many there are. */
guint parts_adopt(void);

/* 0 unless it runs. */
pid_t part_pid(PartId id);

/* Starts the part unless it runs, and again whenever it ends. */
void part_start(PartId id);

/* Returns once it has ended, by force if need be. */
void part_stop(PartId id);

/* Fails, with the cause, if some part keeps ending as soon as it is started. */
bool parts_check(GError **error);
