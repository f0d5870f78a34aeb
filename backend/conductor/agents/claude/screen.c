/*
 * Reads what has the keyboard. The input box is the last pair of rules on the screen, with a
 * prompt mark in the first column of the line below the upper one.
 */
#include "backend/conductor/agents/claude/claude.h"

#include <string.h>

#define RULE "─"
#define PROMPT_MARK "❯"
#define NO_BREAK_SPACE "\u00a0"

static const struct {
    const char *sign, *topic;
} DIALOGS[] = {
    { "trust this folder", "Claude asks whether you trust this folder" },
    { "custom API key", "Claude asks whether to use the API key that it found" },
    { "Select login method", "Claude needs you to sign in" },
    { "Paste code here", "Claude needs you to sign in" },
    { "Choose the text style", "Claude asks for a colour theme" },
    { "to cancel", NULL },
    { "to confirm", NULL },
    { "to close", NULL },
    { "to continue", NULL },
};

/* The upper rule may hold the session's name, and a long name fills all but its end. */
static bool is_rule(const char *line)
{
    return g_str_has_prefix(line, RULE) || g_str_has_suffix(line, " " RULE);
}

static bool is_box_start(char **lines, int row)
{
    return row > 0 && is_rule(lines[row - 1])
           && (g_str_has_prefix(lines[row], PROMPT_MARK) || lines[row][0] == '!');
}

static char *input_read(char **lines, int cursor_row)
{
    /* Further lines of the box are indented or empty. */
    int first = cursor_row, last = cursor_row;
    while (first > 0 && (lines[first][0] == ' ' || lines[first][0] == '\0'))
        first--;
    while (lines[last + 1] && (lines[last + 1][0] == ' ' || lines[last + 1][0] == '\0'))
        last++;
    if (!is_box_start(lines, first) || !lines[last + 1] || !is_rule(lines[last + 1]))
        return NULL;

    GString *text = g_string_new(lines[first]);
    if (lines[first][0] != '!')
        g_string_erase(text, 0, strlen(PROMPT_MARK));
    for (int row = first + 1; row <= last; row++)
        g_string_append_printf(text, "\n%s", lines[row]);
    g_string_replace(text, NO_BREAK_SPACE, " ", 0);
    return g_strstrip(g_string_free(text, false));
}

ScreenReading claude_screen_read(const json_t *screen)
{
    g_auto(GStrv) lines = json_to_strv(json_object_get(screen, "lines"));
    gint64 cursor_row = field_int(screen, "cursor_row");
    if (cursor_row < 0 || cursor_row >= g_strv_length(lines))
        return (ScreenReading){ SCREEN_UNKNOWN };
    char *input = field_bool(screen, "bracketed_paste") ? input_read(lines, cursor_row) : NULL;
    if (input)
        return (ScreenReading){ SCREEN_INPUT, input };

    for (gsize index = 0; index < G_N_ELEMENTS(DIALOGS); index++) {
        for (char **line = lines; *line; line++) {
            if (strcasestr(*line, DIALOGS[index].sign))
                return (ScreenReading){ SCREEN_DIALOG, .topic = DIALOGS[index].topic };
        }
    }
    return (ScreenReading){ SCREEN_UNKNOWN };
}
