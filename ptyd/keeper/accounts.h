/* Whom the keeper may run programs as, and who may ask it to. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    char name[256];
    uid_t uid;
    gid_t gid;
} Account;

/* Finds the service account, which in personal mode is the keeper's own. */
bool accounts_init(GError **error);
const Account *account_of_service(void);

bool account_may_call(uid_t uid);

/* Fails unless sessions may run as this account. */
bool account_for_session(const char *name, Account *account, GError **error);

/* For a child of the keeper; there is no way back. Sets errno when it fails. */
bool account_become(const Account *account);
