#pragma once

#include "backend/store/db.h"

/*
 * Brings the database up to the schema in `folder`, in one transaction under a lock: the numbered
 * migrations that have not run yet, then all functions and policies if any file has changed.
 */
bool migrate(Db *db, const char *folder, GError **error);
