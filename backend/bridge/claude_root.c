#include "backend/bridge/claude_root.h"

#include "backend/bridge/commands.h"
#include "backend/bridge/small_files.h"

#include <string.h>

#define WORKTREES "/.git/worktrees/"

char *claude_project_root(const char *folder)
{
    g_autofree char *above = g_strdup(folder);
    for (char *end = above + strlen(above); end; end = strrchr(above, '/')) {
        *end = '\0';
        g_autofree char *git = g_strconcat(above, "/.git", NULL);
        if (!g_file_test(git, G_FILE_TEST_EXISTS))
            continue;
        g_autofree char *link = small_file_read(git, PATH_CHARS_MAX, NULL);
        char *tail = link && g_str_has_prefix(link, "gitdir: ") ? strstr(link, WORKTREES) : NULL;
        if (!tail)
            return g_steal_pointer(&above);
        *tail = '\0';
        return g_canonicalize_filename(link + strlen("gitdir: "), folder);
    }
    return g_strdup(folder);
}
