/*
 * Does a conductor's file work as one Unix account, so that the kernel decides what is allowed.
 * Its standard input is the conductor's socket, and it ends when that closes.
 */
#include "backend/bridge/commands.h"
#include "backend/bridge/watch.h"
#include "ptyd/lib/process.h"

#include <fcntl.h>
#include <pwd.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

static const Command *const COMMANDS[] = {
    &command_claude_mcp_list,
    &command_claude_memory_list,
    &command_claude_memory_read,
    &command_claude_memory_write,
    &command_claude_commands,
    &command_path_search,
    &command_upload_remove,
    &command_upload_write,
    &command_existing_files,
    &command_file_read,
    &command_file_write,
    &command_folder_check,
    &command_folder_list,
    &command_folder_make,
    &command_launch_check,
    &command_output_find,
    &command_unwatch,
    &command_watch,
    NULL,
};

static void on_lost(G_GNUC_UNUSED Channel *channel, G_GNUC_UNUSED void *context)
{
    exit(EXIT_SUCCESS);
}

/* The start of a login's environment, as login(1) would set it. */
static void account_env_set(void)
{
    const struct passwd *account = getpwuid(getuid());
    if (!account)
        return;
    g_setenv("USER", account->pw_name, true);
    g_setenv("LOGNAME", account->pw_name, true);
    g_setenv("SHELL", *account->pw_shell ? account->pw_shell : "/bin/sh", true);
    g_setenv("PATH", "/usr/local/bin:/usr/bin:/bin", true);
    g_setenv("LANG", "C.UTF-8", true);
}

int main(void)
{
    account_env_set();
    process_init("bridge");
    /* The account's own programs may kill this process, but not take its socket. */
    prctl(PR_SET_DUMPABLE, 0);
    int fd = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int null = open("/dev/null", O_RDWR | O_CLOEXEC);
    dup2(null, STDIN_FILENO);
    dup2(null, STDOUT_FILENO);

    watches_init(channel_new(fd, COMMANDS, on_lost, NULL));
    process_run();
    return 0;
}
