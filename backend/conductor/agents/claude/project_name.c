#include "backend/conductor/agents/claude/project_name.h"

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>

#define PROJECT_NAME_CHARS_MAX 200

/* Claude Code derives it from UTF-16 units. */
char *claude_project_name(const char *folder)
{
    g_autofree gunichar2 *units = g_utf8_to_utf16(folder, -1, NULL, NULL, NULL);
    GString *name = g_string_new(NULL);
    guint32 hash = 0;
    for (const gunichar2 *unit = units; unit && *unit; unit++) {
        g_string_append_c(name, *unit < 128 && g_ascii_isalnum(*unit) ? *unit : '-');
        hash = hash * 31 + *unit;
    }
    if (name->len > PROJECT_NAME_CHARS_MAX) {
        g_string_append_c(g_string_truncate(name, PROJECT_NAME_CHARS_MAX), '-');
        gint64 rest = llabs((gint32)hash);
        do {
            g_string_insert_c(name, PROJECT_NAME_CHARS_MAX + 1,
                              "0123456789abcdefghijklmnopqrstuvwxyz"[rest % 36]);
        } while ((rest /= 36) > 0);
    }
    return g_string_free(name, false);
}
