#include "ptyd/keeper/run_folder.h"

#include "ptyd/keeper/accounts.h"
#include "ptyd/lib/error.h"
#include "ptyd/lib/process.h"
#include "ptyd/lib/unix_socket.h"

#include <sys/fsuid.h>
#include <sys/prctl.h>
#include <unistd.h>

#define SOCKET_NAME "keeper.sock"

/* Returns the file's path. */
static char *folder_enter(const char *name)
{
    setfsgid(account_of_service()->gid);
    setfsuid(account_of_service()->uid);
    return g_build_filename(process_setting("CTERM_RUN"), name, NULL);
}

static void folder_leave(void)
{
    setfsuid(geteuid());
    setfsgid(getegid());
    /* The change of rights hid the keeper's entries in /proc from the supervisor. */
    prctl(PR_SET_DUMPABLE, 1);
}

int run_folder_listen(GError **error)
{
    g_autofree char *path = folder_enter(SOCKET_NAME);
    int listener = -1;
    int rival = unix_socket_connect(path, NULL);
    if (rival >= 0) {
        close(rival);
        fail(error, ERROR_CONFLICT, "Another keeper is listening on %s", path);
    } else {
        listener = unix_socket_listen(path, 0600, error);
    }
    folder_leave();
    return listener;
}

void run_folder_remove_socket(void)
{
    g_autofree char *path = folder_enter(SOCKET_NAME);
    unlink(path);
    folder_leave();
}

void run_folder_note_engine(pid_t pid)
{
    g_autofree char *path = folder_enter("engine.pid");
    g_autofree char *text = g_strdup_printf("%d\n", pid);
    g_autoptr(GError) error = NULL;
    /* GLib would wait for the disk before it replaced a file. */
    unlink(path);
    if (pid && !g_file_set_contents(path, text, -1, &error))
        g_warning("%s", error->message);
    folder_leave();
}
