/* Unix accounts in team mode, and the root-owned list of those that the keeper may spawn as. */
#pragma once

#include "ptyd/lib/error.h"

#include <pwd.h>
#include <stdbool.h>

const char *accounts_path(void);

/* Makes the account that the parts run as, unless it exists. */
bool service_account_ensure(GError **error);

/* Refuses root, system accounts and names that do not exist. The result is getpwnam()'s. */
const struct passwd *account_find_ordinary(const char *account, GError **error);

/* Gives an existing account to a user. Refuses one that another user has. */
bool account_assign(const char *user_id, const char *account, GError **error);
bool account_unassign(const char *user_id, GError **error);

/* Notes whose account the first admin will get. With NULL, a new one. */
bool account_reserve_for_first_admin(const char *account, GError **error);

/* The user's account from the list, after making it if there is none. */
const struct passwd *account_ensure(const char *user_id, const char *user_name, bool first_admin,
                                    GError **error);
