#include "backend/supervisor/program.h"

#include "backend/supervisor/instance.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define SYSTEM_PATH "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
#define SPAWN_FLAGS G_SPAWN_SEARCH_PATH_FROM_ENVP
#define EXIT_NO_ACCOUNT 126

typedef struct {
    bool is_set;
    uid_t uid;
    gid_t gid;
} Identity;

static const char *const INHERITED[] = { "ASAN_OPTIONS", "UBSAN_OPTIONS", "LSAN_OPTIONS",
                                         "G_SLICE" };

Program *program_new(const char *name, ...)
{
    Program *program = g_new0(Program, 1);
    program->argv = g_strv_builder_new();
    va_list args;
    va_start(args, name);
    for (const char *arg = name; arg; arg = va_arg(args, const char *))
        g_strv_builder_add(program->argv, arg);
    va_end(args);

    program_set(program, "PATH", SYSTEM_PATH);
    program_set(program, "LANG", "C.UTF-8");
    for (gsize index = 0; index < G_N_ELEMENTS(INHERITED); index++)
        program_set(program, INHERITED[index], g_getenv(INHERITED[index]));
    return program;
}

void program_free(Program *program)
{
    g_strv_builder_unref(program->argv);
    g_strfreev(program->env);
    g_free(program);
}

void program_set(Program *program, const char *variable, const char *value)
{
    if (value)
        program->env = g_environ_setenv(program->env, variable, value, true);
}

void program_add(Program *program, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *arg = g_strdup_vprintf(format, args);
    va_end(args);
    g_strv_builder_add(program->argv, arg);
}

static bool identity_choose(const Program *program, Identity *identity, GError **error)
{
    if (!program->as_service || !instance.is_team)
        return true;
    const struct passwd *entry = getpwnam(instance.service_account);
    if (!entry)
        return fail(error, ERROR_NOT_FOUND, "The service account %s does not exist",
                    instance.service_account);
    *identity = (Identity){ true, entry->pw_uid, entry->pw_gid };
    return true;
}

/* Nothing of the terminal that typed `cterm up` may reach a part, or through it a session. */
static void child_prepare(void *data)
{
    setsid();
    umask(022);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);

    const Identity *identity = data;
    if (identity->is_set
        && (setgroups(0, NULL) < 0 || setgid(identity->gid) < 0 || setuid(identity->uid) < 0))
        _exit(EXIT_NO_ACCOUNT);
}

pid_t program_start(Program *program, int log, const int *fds, guint fd_count, GError **error)
{
    static const int TARGETS[] = { 3, 4 };
    g_assert(fd_count <= G_N_ELEMENTS(TARGETS));
    g_auto(GStrv) argv = g_strv_builder_end(program->argv);
    Identity identity = { 0 };
    GPid pid = 0;
    if (identity_choose(program, &identity, error))
        g_spawn_async_with_pipes_and_fds(
            instance.home, (const char *const *)argv, (const char *const *)program->env,
            SPAWN_FLAGS | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDIN_FROM_DEV_NULL, child_prepare,
            &identity, -1, log, log, fds, fd_count ? TARGETS : NULL, fd_count, &pid, NULL, NULL,
            NULL, error);
    return pid;
}

bool program_run(Program *program, GError **error)
{
    g_auto(GStrv) argv = g_strv_builder_end(program->argv);
    g_autofree char *complaint = NULL;
    Identity identity = { 0 };
    int status = 0;
    if (!identity_choose(program, &identity, error)
        || !g_spawn_sync(instance.home, argv, program->env,
                         SPAWN_FLAGS | G_SPAWN_STDOUT_TO_DEV_NULL, child_prepare, &identity, NULL,
                         &complaint, &status, error))
        return false;
    if (status == 0)
        return true;
    g_autofree char *cause = g_utf8_make_valid(g_strstrip(complaint), -1);
    return fail(error, ERROR_INTERNAL, "%s failed: %s", argv[0], cause);
}

const char *log_path(const char *name)
{
    g_autofree char *file = g_strdup_printf("logs/%s.log", name);
    return path_in(instance.home, file);
}

int log_open(const char *name, GError **error)
{
    int fd = open(log_path(name), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0)
        fail_errno(error, errno, "Could not open %s", log_path(name));
    return fd;
}
