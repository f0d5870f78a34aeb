#include "backend/supervisor/accounts.h"

#include "backend/supervisor/files.h"
#include "backend/supervisor/instance.h"
#include "backend/supervisor/program.h"

#include <grp.h>
#include <string.h>
#include <unistd.h>

#define ORDINARY_UID_MIN 1000
#define NOBODY_UID 65534
/* With the prefix and a number to tell equals apart, this fits a Unix name's 32 characters. */
#define NAME_CHARS_KEPT 20
#define FIRST_ADMIN_FILE "first-admin"

/* The list, locked against the other of the supervisor and the `cterm` command. */
typedef struct {
    int lock;
    GHashTable *accounts; /* by user id */
} List;

static void list_close(List *list)
{
    close(list->lock);
    g_hash_table_unref(list->accounts);
    g_free(list);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(List, list_close)

const char *accounts_path(void)
{
    return path_in(instance.home, "accounts");
}

static List *list_open(GError **error)
{
    int lock = file_lock(path_in(instance.home, "pids/accounts.lock"), error);
    if (lock < 0)
        return NULL;
    g_autoptr(List) list = g_new(List, 1);
    *list = (List){ lock, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free) };

    g_autofree char *text = NULL;
    if (!g_file_get_contents(accounts_path(), &text, NULL, error))
        return NULL;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *space = strchr(g_strstrip(*line), ' ');
        if (space)
            g_hash_table_insert(list->accounts, g_strndup(*line, space - *line),
                                g_strdup(space + 1));
    }
    return g_steal_pointer(&list);
}

static bool list_save(const List *list, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    GHashTableIter each;
    g_hash_table_iter_init(&each, list->accounts);
    for (void *user_id, *account; g_hash_table_iter_next(&each, &user_id, &account);)
        g_string_append_printf(text, "%s %s\n", (char *)user_id, (char *)account);
    return file_write(accounts_path(), text->str, 0600, error);
}

static bool list_add(List *list, const char *user_id, const char *account, GError **error)
{
    g_hash_table_insert(list->accounts, g_strdup(user_id), g_strdup(account));
    return list_save(list, error);
}

static gboolean is_account(G_GNUC_UNUSED void *user_id, void *listed, void *account)
{
    return strcmp(listed, account) == 0;
}

static bool list_has(const List *list, const char *account)
{
    return g_hash_table_find(list->accounts, is_account, (void *)account) != NULL;
}

bool service_account_ensure(GError **error)
{
    const struct passwd *entry = getpwnam(instance.service_account);
    if (entry && entry->pw_uid == 0)
        return fail(error, ERROR_INVALID, "The service account cannot be root");
    if (entry)
        return true;
    g_autoptr(Program) useradd =
        program_new("useradd", "--system", "--user-group", "--no-create-home", "--home-dir",
                    "/nonexistent", "--shell", "/usr/sbin/nologin", "--comment", "cterm services",
                    instance.service_account, NULL);
    return program_run(useradd, error);
}

const struct passwd *account_find_ordinary(const char *account, GError **error)
{
    const struct passwd *entry = getpwnam(account);
    if (!entry)
        return fail(error, ERROR_NOT_FOUND, "There is no Unix account named %s", account);
    if (entry->pw_uid < ORDINARY_UID_MIN || entry->pw_uid == NOBODY_UID
        || strcmp(account, instance.service_account) == 0)
        return fail(error, ERROR_FORBIDDEN,
                    "Sessions never run as root or a system account, which %s is", account);
    return entry;
}

bool account_assign(const char *user_id, const char *account, GError **error)
{
    g_autoptr(List) list = list_open(error);
    if (!list || !account_find_ordinary(account, error))
        return false;
    if (list_has(list, account))
        return fail(error, ERROR_CONFLICT, "Another user already has the account %s", account);
    return list_add(list, user_id, account, error);
}

bool account_unassign(const char *user_id, GError **error)
{
    g_autoptr(List) list = list_open(error);
    return list && (!g_hash_table_remove(list->accounts, user_id) || list_save(list, error));
}

bool account_reserve_for_first_admin(const char *account, GError **error)
{
    return file_write(path_in(instance.home, FIRST_ADMIN_FILE), account ? account : "", 0600,
                      error);
}

static char *account_reserved(const List *list)
{
    g_autofree char *account = file_read_trimmed(path_in(instance.home, FIRST_ADMIN_FILE));
    if (!account || !account_find_ordinary(account, NULL) || list_has(list, account))
        return NULL;
    return g_steal_pointer(&account);
}

/* An account or a home that is already there is someone else's, whatever its name. */
static bool name_is_free(const List *list, const char *account)
{
    g_autofree char *home = g_build_filename("/home", account, NULL);
    return !getpwnam(account) && !getgrnam(account) && !list_has(list, account)
           && !g_file_test(home, G_FILE_TEST_EXISTS);
}

static char *account_make(const List *list, const char *user_name, GError **error)
{
    g_autofree char *stem =
        g_strdup_printf("%s%.*s", instance.account_prefix, NAME_CHARS_KEPT, user_name);
    g_strcanon(stem, G_CSET_a_2_z G_CSET_DIGITS "-", '_');
    g_autofree char *account = g_strdup(stem);
    for (int number = 2; !name_is_free(list, account); number++) {
        g_free(account);
        account = g_strdup_printf("%s%d", stem, number);
    }
    g_autoptr(Program) useradd =
        program_new("useradd", "--create-home", "--base-dir", "/home", "--user-group", "--key",
                    "HOME_MODE=0700", "--shell", "/bin/bash", account, NULL);
    if (!program_run(useradd, error))
        return NULL;
    g_message("Made the account %s", account);
    return g_steal_pointer(&account);
}

const struct passwd *account_ensure(const char *user_id, const char *user_name, bool first_admin,
                                    GError **error)
{
    g_autoptr(List) list = list_open(error);
    if (!list)
        return NULL;
    const char *listed = g_hash_table_lookup(list->accounts, user_id);
    if (listed)
        return account_find_ordinary(listed, error);

    g_autofree char *account = first_admin ? account_reserved(list) : NULL;
    if (!account)
        account = account_make(list, user_name, error);
    if (!account || !list_add(list, user_id, account, error))
        return NULL;
    return account_find_ordinary(account, error);
}
