/* What a session starts with: its real folder, its account's login environment, its program. */
#include "backend/bridge/claude_model.h"
#include "backend/bridge/commands.h"
#include "backend/bridge/folders.h"
#include "backend/bridge/job.h"

#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define LOGIN_SECONDS 10
#define LOGIN_OUTPUT_BYTES_MAX (1024 * 1024)
#define ENV_VALUE_CHARS_MAX (128 * 1024)
/* Start-up files may print anything, so the environment comes between two of these. */
#define MARK "CTERM_LOGIN_MARK=1"
#define PRINT_ENV "/usr/bin/env -0 -i " MARK "; /usr/bin/env -0; /usr/bin/env -0 -i " MARK

static const char *const SHELL_OWN[] = { "PWD", "OLDPWD", "SHLVL", "_", NULL };

static void session_detach(G_GNUC_UNUSED void *data)
{
    setsid();
}

static const char *mark_find(const GString *output, const char *from)
{
    const char *mark = memmem(from, output->str + output->len - from, MARK, sizeof MARK);
    return mark ? mark + sizeof MARK : NULL;
}

/* Stops at the second mark, since a daemon that a start-up file began may keep the pipe open. */
static const char *output_collect(int fd, GString *output)
{
    gint64 deadline = g_get_monotonic_time() + LOGIN_SECONDS * G_USEC_PER_SEC;
    while (output->len < LOGIN_OUTPUT_BYTES_MAX) {
        char piece[16 * 1024];
        int wait_ms = MAX(deadline - g_get_monotonic_time(), 0) / 1000;
        ssize_t count = poll(&(struct pollfd){ fd, POLLIN }, 1, wait_ms) > 0
                            ? read(fd, piece, sizeof piece)
                            : 0;
        if (count <= 0)
            break;
        g_string_append_len(output, piece, count);
        const char *start = mark_find(output, output->str);
        if (start && mark_find(output, start))
            return start;
    }
    return NULL;
}

/* Interactive too, because most people set PATH and keys in a file that only such a shell reads. */
static json_t *login_env_read(const char *shell, GError **error)
{
    const char *argv[] = { shell, "-l", "-i", "-c", PRINT_ENV, NULL };
    GPid pid;
    int fd;
    if (!g_spawn_async_with_pipes(g_get_home_dir(), (char **)argv, NULL,
                                  G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL,
                                  session_detach, NULL, &pid, NULL, &fd, NULL, error))
        return NULL;
    g_autoptr(GString) output = g_string_new(NULL);
    const char *entry = output_collect(fd, output);
    close(fd);
    kill(entry ? pid : -pid, SIGKILL);
    waitpid(pid, NULL, 0);
    if (!entry)
        return fail(error, ERROR_CONFLICT,
                    "The login shell of %s exited early, or took over %d seconds. Check its "
                    "start-up files in a Shell session",
                    g_get_user_name(), LOGIN_SECONDS);

    json_t *env = json_object();
    for (; *entry && strcmp(entry, MARK) != 0; entry += strlen(entry) + 1) {
        g_auto(GStrv) pair = g_strsplit(entry, "=", 2);
        if (pair[1] && !g_strv_contains(SHELL_OWN, pair[0]))
            json_object_set_new(env, pair[0], json_string(pair[1]));
    }
    return env;
}

static json_t *own_env_read(void)
{
    json_t *env = json_object();
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        field_set_str(env, *name, g_getenv(*name));
    return env;
}

static char *program_find(const char *name, const char *search_path)
{
    g_auto(GStrv) folders = g_strsplit(search_path, ":", -1);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, name, NULL);
        if (g_path_is_absolute(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR)
            && access(path, X_OK) == 0)
            return g_steal_pointer(&path);
    }
    return NULL;
}

/* Without a program, the session is the account's shell. */
static json_t *check(const json_t *args, GError **error)
{
    g_autofree char *folder = folder_resolve(field_str(args, "folder"), "folder", error);
    if (!folder)
        return NULL;
    const char *name = field_str(args, "program");
    const char *shell = g_getenv("SHELL");
    g_autoptr(json_t) env = login_env_read(shell, name ? error : NULL);
    if (!env && name)
        return NULL;
    /* A shell is where broken start-up files get mended, so it starts all the same. */
    if (!env)
        env = own_env_read();
    json_object_update(env, json_object_get(args, "env"));
    g_autofree char *search_path =
        g_strconcat(field_str_or(env, "PATH", "/usr/bin"), ":", field_str(args, "bin"), NULL);
    field_set_str(env, "PATH", search_path);

    g_autofree char *program = name ? program_find(name, search_path) : g_strdup(shell);
    if (!program)
        return fail_field(error, "kind",
                          "The program %s is not installed for the account %s. It is not in %s",
                          name, g_get_user_name(), search_path);
    g_autofree char *model = field_is(args, "program", "claude")
                                 ? claude_default_model(env, folder, field_str(args, "own_config"))
                                 : NULL;
    return json_pack("{s:s, s:s, s:O, s:s*}", "folder", folder, "program", program, "env", env,
                     "default_model", model);
}

static json_t *launch_check(Call *call, G_GNUC_UNUSED GError **error)
{
    return job_start(call, check);
}

const Command command_launch_check = {
    "launch_check",
    FIELDS(FIELD_PATH("folder"), FIELD_PATH("program", .optional = true), FIELD_PATH("bin"),
           FIELD_PATH("own_config", .optional = true),
           FIELD_TEXT("env", 0, ENV_VALUE_CHARS_MAX, .map_of = 1000)),
    launch_check,
};
