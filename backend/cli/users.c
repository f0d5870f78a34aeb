/* Commands that act on the database directly, for whoever ran `cterm up`. */
#include "backend/cli/users.h"

#include "backend/cli/command.h"
#include "backend/cli/home.h"
#include "backend/store/db.h"
#include "backend/store/secrets.h"
#include "backend/supervisor/accounts.h"
#include "backend/supervisor/record.h"
#include "ptyd/lib/uuid.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* More than the longest password can take. */
#define LINE_BYTES_MAX (8 * PASSWORD_CHARS_MAX)
#define BYTE_ORDER_MARK "\uFEFF"

static gboolean is_admin, password_is_on_stdin;
static char *account;

/* Takes `args`. */
static json_t *admin_call(const char *function, json_t *args, GError **error)
{
    const PartName *postgres = &PART_NAMES[PART_POSTGRES];
    if (instance_runs(postgres->kind) && !record_pid(postgres->name)) {
        json_decref(args);
        return fail(error, ERROR_UNAVAILABLE, "cterm is not running. Start it with `cterm up`");
    }
    g_autoptr(Db) db = db_new(instance.database, NULL);
    return db_call(db, function, args, error);
}

static const struct passwd *sudo_account(void)
{
    const char *name = g_getenv("SUDO_USER");
    return instance.is_team && name ? account_find_ordinary(name, NULL) : NULL;
}

/* cterm does not change a home that it did not make. */
static void open_home_mention(const struct passwd *entry)
{
    struct stat home;
    if (entry && stat(entry->pw_dir, &home) == 0 && (home.st_mode & S_IXOTH))
        fprintf(stderr, "Other users' sessions can enter %s. `chmod 700` on it keeps them out.\n",
                entry->pw_dir);
}

bool setup_link_offer(GError **error)
{
    secrets_init();
    g_autofree char *token = token_new();
    g_autofree char *hash = token_hash(token);
    g_autoptr(json_t) is_open =
        admin_call("admin.setup_open", json_pack("{s:s}", "secret_hash", hash), error);
    if (!json_is_true(is_open))
        return is_open != NULL;

    const struct passwd *sudoer = sudo_account();
    if (!account_reserve_for_first_admin(sudoer ? sudoer->pw_name : NULL, error))
        return false;
    printf("\nOpen this link to make the admin account. It works once:\n\n    %s/setup#%s\n\n",
           instance.url, token);
    if (sudoer)
        printf("That admin's sessions will run as the Unix account %s.\n", sudoer->pw_name);
    open_home_mention(sudoer);
    return true;
}

static char *password_read(GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (int byte; line->len < LINE_BYTES_MAX && (byte = getchar()) != EOF && byte != '\n';)
        g_string_append_c(line, byte);
    bool is_cut = line->len == LINE_BYTES_MAX;
    if (!is_cut && !g_utf8_validate_len(line->str, line->len, NULL))
        return fail(error, ERROR_INVALID, "The password must be UTF-8 text without NUL");

    /* What editors on Windows add to a file. */
    if (g_str_has_prefix(line->str, BYTE_ORDER_MARK))
        g_string_erase(line, 0, strlen(BYTE_ORDER_MARK));
    if (g_str_has_suffix(line->str, "\r"))
        g_string_truncate(line, line->len - 1);

    glong chars = is_cut ? G_MAXLONG : g_utf8_strlen(line->str, -1);
    if (chars < PASSWORD_CHARS_MIN || chars > PASSWORD_CHARS_MAX)
        return fail(error, ERROR_INVALID, "The password must have %d to %d characters",
                    PASSWORD_CHARS_MIN, PASSWORD_CHARS_MAX);
    return g_strdup(line->str);
}

static bool user_add(const char *name, GError **error)
{
    if (!password_is_on_stdin)
        return fail(error, ERROR_INVALID,
                    "Pass --password-stdin, and the password on standard input");
    if (!home_open(error))
        return false;
    if (account && !instance.is_team)
        return fail(error, ERROR_INVALID,
                    "--account needs an instance started by root. Here every session runs as %s",
                    instance.service_account);
    secrets_init();
    g_autofree char *password = password_read(error);
    g_autofree char *hash = password ? password_hash(password, error) : NULL;
    g_autofree char *id = uuid_new();
    /* The list comes first, or the conductor could have a new account made for the user. */
    if (!hash || (account && !account_assign(id, account, error)))
        return false;

    g_autoptr(json_t) user =
        admin_call("admin.user_add",
                   json_pack("{s:s, s:o, s:b, s:s}", "id", id, "name", json_text(name, -1), "admin",
                             is_admin, "password_hash", hash),
                   error);
    if (!user && account)
        account_unassign(id, NULL);
    if (!user)
        return false;
    printf("Added the %s %s\n", is_admin ? "admin" : "user", field_str(user, "name"));
    if (account)
        open_home_mention(getpwnam(account));
    return true;
}

const CliCommand cli_user_add = {
    .name = "user add",
    .operand = "NAME",
    .summary = "Add a user",
    .options = OPTIONS({ "admin", 0, 0, G_OPTION_ARG_NONE, &is_admin, "Make the user an admin" },
                       { "account", 0, 0, G_OPTION_ARG_STRING, &account,
                         "Run the user's sessions as this existing account", "UNIX" },
                       { "password-stdin", 0, 0, G_OPTION_ARG_NONE, &password_is_on_stdin,
                         "Read the password from the first line of standard input" }),
    .run = user_add,
};

static bool token_create(const char *name, GError **error)
{
    if (!home_open(error))
        return false;
    secrets_init();
    g_autofree char *token = token_new();
    g_autofree char *hash = token_hash(token);
    g_autoptr(json_t) created = admin_call(
        "admin.token_create",
        json_pack("{s:o, s:s}", "user", json_text(name, -1), "secret_hash", hash), error);
    if (created)
        puts(token);
    return created != NULL;
}

const CliCommand cli_token_create = {
    .name = "token create",
    .operand = "NAME",
    .summary = "Print a new API token for a user",
    .run = token_create,
};
