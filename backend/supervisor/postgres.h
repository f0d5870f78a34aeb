/* The private PostgreSQL: a cluster in CTERM_HOME/postgres, reachable by its socket alone. */
#pragma once

#include "backend/supervisor/program.h"

/* Makes the cluster, with cterm's role and database, unless it is there. */
bool postgres_prepare(uid_t service_uid, GError **error);

Program *postgres_program(GError **error);
