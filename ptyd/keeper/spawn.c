#include "ptyd/keeper/spawn.h"

#include "ptyd/keeper/reaper.h"
#include "ptyd/lib/descriptor.h"
#include "ptyd/lib/error.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <termios.h>
#include <unistd.h>

#define REPORT_FD 3
#define SESSION_UMASK 022
/* Programs that use select() break on higher descriptors. */
#define SESSION_FILES_MAX 1024

/* The program's process sends one as it starts, and another if a step fails. */
typedef struct {
    pid_t pid;
    int error_number;
    char step[1000];
} Report;

G_STATIC_ASSERT(2 * sizeof(Report) <= PIPE_BUF);

static bool slave_prepare(int slave, const Account *account, int cols, int rows)
{
    struct termios modes;
    if (tcgetattr(slave, &modes) < 0)
        return false;
    modes.c_iflag |= IUTF8;
    return tcsetattr(slave, TCSANOW, &modes) == 0
           && ioctl(slave, TIOCSWINSZ, &(struct winsize){ .ws_col = cols, .ws_row = rows }) == 0
           && fchown(slave, account->uid, account->gid) == 0 && fchmod(slave, 0600) == 0;
}

bool spawn_open_terminal(const Account *account, int cols, int rows, int *master, int *slave,
                         GError **error)
{
    *slave = -1;
    *master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
    if (*master >= 0 && unlockpt(*master) == 0)
        *slave = ioctl(*master, TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (*slave >= 0 && slave_prepare(*slave, account, cols, rows))
        return true;

    if (errno == ENOSPC)
        fail(error, ERROR_UNAVAILABLE, "The system has no terminals left (see kernel.pty.max)");
    else
        fail_errno(error, errno, "Could not open a terminal");
    descriptor_close(slave);
    descriptor_close(master);
    return false;
}

void spawn_reset_signals(void)
{
    /* Straight to the kernel, since libc refuses the two signals that it keeps for itself. */
    static const unsigned long default_action[8] = { 0 };
    for (int number = 1; number < NSIG; number++)
        syscall(SYS_rt_sigaction, number, default_action, NULL, (NSIG - 1) / CHAR_BIT);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static void report_send(int fd, const Report *report)
{
    if (write(fd, report, sizeof *report) < 0)
        _exit(EXIT_FAILURE);
}

static G_NORETURN void step_fail(int fd, const char *step, const char *subject)
{
    Report report = { .error_number = errno };
    g_snprintf(report.step, sizeof report.step, "Could not %s %s", step, subject);
    report_send(fd, &report);
    _exit(EXIT_FAILURE);
}

static G_NORETURN void program_exec(const Spawn *spawn)
{
    report_send(REPORT_FD, &(Report){ .pid = getpid() });
    if (setsid() < 0 || (spawn->is_terminal && ioctl(STDIN_FILENO, TIOCSCTTY, 0) < 0))
        step_fail(REPORT_FD, "make a session for", spawn->argv[0]);
    if (!account_become(&spawn->account))
        step_fail(REPORT_FD, "switch to the account", spawn->account.name);
    if (chdir(spawn->cwd) < 0)
        step_fail(REPORT_FD, "open the folder", spawn->cwd);

    /* Looking up the account's groups may have opened some. */
    closefrom(REPORT_FD + 1);
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = MIN(files.rlim_max, SESSION_FILES_MAX);
    setrlimit(RLIMIT_NOFILE, &files);
    umask(SESSION_UMASK);
    spawn_reset_signals();
    execve(spawn->argv[0], spawn->argv, spawn->env);
    step_fail(REPORT_FD, "run", spawn->argv[0]);
}

/* Leaves only the program's three descriptors and the report. */
static bool descriptors_arrange(const Spawn *spawn, int report)
{
    int errors = spawn->is_terminal ? spawn->stdio : spawn->errors;
    if (errors < 0)
        errors = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (dup2(spawn->stdio, STDIN_FILENO) < 0 || dup2(spawn->stdio, STDOUT_FILENO) < 0
        || dup2(errors, STDERR_FILENO) < 0 || dup2(report, REPORT_FD) < 0)
        return false;
    closefrom(REPORT_FD + 1);
    return fcntl(REPORT_FD, F_SETFD, FD_CLOEXEC) == 0;
}

static G_NORETURN void reaper_main(const Spawn *spawn, int report, pid_t keeper)
{
    reaper_begin(keeper);
    if (!descriptors_arrange(spawn, report))
        step_fail(report, "pass descriptors to", spawn->argv[0]);
    pid_t program = fork();
    if (program < 0)
        step_fail(REPORT_FD, "make a process for", spawn->argv[0]);
    if (program == 0)
        program_exec(spawn);

    /* A terminal stays open here, so its master hangs up only when the whole tree is gone. */
    closefrom(spawn->is_terminal ? STDOUT_FILENO : STDIN_FILENO);
    reaper_run(program);
}

pid_t spawn_start(const Spawn *spawn, int *report, GError **error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) < 0) {
        fail_errno(error, errno, "Could not make a pipe");
        return -1;
    }
    pid_t keeper = getpid();
    pid_t reaper = fork();
    if (reaper == 0)
        reaper_main(spawn, ends[1], keeper);
    if (reaper < 0) {
        fail_errno(error, errno, "Could not make a process for %s", spawn->argv[0]);
        close(ends[0]);
    } else {
        *report = ends[0];
    }
    close(ends[1]);
    return reaper;
}

pid_t spawn_finish(int report, GError **error)
{
    Report reports[2];
    ssize_t count = read(report, reports, sizeof reports) / (ssize_t)sizeof(Report);
    if (count < 1) {
        fail(error, ERROR_INTERNAL, "The program was killed before it started");
        return -1;
    }
    const Report *last = &reports[count - 1];
    if (last->error_number == 0)
        return last->pid;
    fail_errno(error, last->error_number, "%.*s", (int)sizeof last->step, last->step);
    return -1;
}
