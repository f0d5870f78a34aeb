/* How each part is started and stopped. */
#pragma once

#include "backend/supervisor/program.h"
#include "backend/supervisor/record.h"

Program *part_program(PartId id, GError **error);
int part_stop_signal(PartId id);

/* The socket that the part opens once it is ready, or NULL. */
const char *part_socket(PartId id);
