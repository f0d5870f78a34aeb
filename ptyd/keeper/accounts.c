#include "ptyd/keeper/accounts.h"

#include "ptyd/lib/error.h"
#include "ptyd/lib/process.h"

#include <errno.h>
#include <grp.h>
#include <pwd.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static Account service;
static const char *list_path; /* NULL in personal mode */

static bool account_find(const char *name, Account *account, GError **error)
{
    const struct passwd *entry = getpwnam(name);
    if (!entry)
        return fail(error, ERROR_NOT_FOUND, "There is no Unix account named %s", name);
    if (entry->pw_uid == 0)
        return fail(error, ERROR_FORBIDDEN, "%s is a root account, which cterm never uses", name);
    *account = (Account){ .uid = entry->pw_uid, .gid = entry->pw_gid };
    g_strlcpy(account->name, name, sizeof account->name);
    return true;
}

bool accounts_init(GError **error)
{
    if (geteuid() != 0) {
        service = (Account){ .uid = geteuid(), .gid = getegid() };
        return true;
    }
    list_path = process_setting("CTERM_ACCOUNTS_FILE");
    /* Root's groups would otherwise count when the keeper opens files as the service account. */
    if (setgroups(0, NULL) < 0)
        return fail_errno(error, errno, "Could not drop root's groups");
    return account_find(process_setting("CTERM_SERVICE_ACCOUNT"), &service, error);
}

const Account *account_of_service(void)
{
    return &service;
}

bool account_may_call(uid_t uid)
{
    return uid == service.uid || uid == 0;
}

static bool list_check(const char *name, GError **error)
{
    g_autoptr(FILE) list = fopen(list_path, "re");
    struct stat status;
    if (!list || fstat(fileno(list), &status) < 0)
        return fail_errno(error, errno, "Could not read the list of accounts %s", list_path);
    if (status.st_uid != 0 || (status.st_mode & (S_IWGRP | S_IWOTH)))
        return fail(error, ERROR_FORBIDDEN,
                    "The list of accounts %s must belong to root, and only root may write it",
                    list_path);

    g_autofree char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, list) > 0) {
        char *space = strchr(line, ' ');
        if (space && strcmp(g_strstrip(space), name) == 0)
            return true;
    }
    return fail(error, ERROR_FORBIDDEN, "The Unix account %s is not on cterm's list", name);
}

static bool own_account(const char *name, Account *account, GError **error)
{
    /* A container may run cterm under a uid that has no name to compare. */
    const struct passwd *entry = getpwnam(name);
    if (entry ? entry->pw_uid != service.uid : getpwuid(service.uid) != NULL)
        return fail(error, ERROR_FORBIDDEN,
                    "cterm was not started as root, so it cannot run programs as %s", name);
    *account = service;
    g_strlcpy(account->name, name, sizeof account->name);
    return true;
}

bool account_for_session(const char *name, Account *account, GError **error)
{
    if (!list_path)
        return own_account(name, account, error);
    if (!list_check(name, error) || !account_find(name, account, error))
        return false;
    if (account->uid == service.uid)
        return fail(error, ERROR_FORBIDDEN, "%s runs cterm itself, so no session may use it", name);
    return true;
}

bool account_become(const Account *account)
{
    if (!list_path)
        return true;
    return initgroups(account->name, account->gid) == 0 && setgid(account->gid) == 0
           && setuid(account->uid) == 0;
}
