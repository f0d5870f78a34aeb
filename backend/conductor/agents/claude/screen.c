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
    { "Detected a custom API key", "Claude asks whether to use the API key that it found" },
    { "Select login method", "Claude needs you to sign in" },
    { "Paste code here", "Claude needs you to sign in" },
    { "Choose the text style", "Claude asks for a colour theme" },
    { "to cancel", NULL },
    { "to confirm", NULL },
    { "to close", NULL },
    { "to continue", NULL },
};

/* How the footer starts. A narrow terminal keeps only the first word. */
static const struct {
    const char *sign, *mode;
} FOOTERS[] = {
    { "  ⏸ manual", "default" },        { "  ⏸ plan", "plan" },
    { "  ⏵⏵ accept", "acceptEdits" }, { "  ⏵⏵ auto", "auto" },
    { "  ⏵⏵ don't", "dontAsk" },      { "  ⏵⏵ bypass", "bypassPermissions" },
};

/* The upper rule may hold the session's name, and a long name fills all but its end. */
static bool is_rule(const char *line)
{
    return g_str_has_prefix(line, RULE) || g_str_has_suffix(line, " " RULE);
}

static bool is_further_line(const char *line)
{
    return line && (*line == '\0' || g_str_has_prefix(line, "  "));
}

static const char *mode_read(char **footer)
{
    for (char **line = footer; *line; line++) {
        for (gsize index = 0; index < G_N_ELEMENTS(FOOTERS); index++) {
            if (g_str_has_prefix(*line, FOOTERS[index].sign))
                return FOOTERS[index].mode;
        }
    }
    return NULL;
}

static char *input_read(char **lines, int cursor_row, const char **mode)
{
    int first = cursor_row, last = cursor_row;
    while (first > 0 && is_further_line(lines[first]) && !is_rule(lines[first - 1]))
        first--;
    while (is_further_line(lines[last + 1]))
        last++;
    if (first == 0 || !is_rule(lines[first - 1]) || !lines[last + 1] || !is_rule(lines[last + 1]))
        return NULL;

    /* A long text scrolls the mark away. A dialog looks alike, but has no cursor on its last line.
     */
    bool has_mark = g_str_has_prefix(lines[first], PROMPT_MARK);
    bool is_scrolled = is_further_line(lines[first]) && cursor_row == last;
    if (!has_mark && lines[first][0] != '!' && !is_scrolled)
        return NULL;

    /* Only below the box, since the conversation and the input can hold any words. */
    *mode = mode_read(lines + last + 2);

    GString *text = g_string_new(lines[first] + (has_mark ? strlen(PROMPT_MARK) : 0));
    for (int row = first + 1; row <= last; row++)
        g_string_append_printf(text, "\n%s", lines[row]);
    g_string_replace(text, NO_BREAK_SPACE, " ", 0);
    g_strstrip(text->str);
    /* Its visible lines may all be blank, and it is still not empty. */
    if ((is_scrolled || last > first) && text->str[0] == '\0')
        g_string_assign(text, "…");
    return g_string_free(text, false);
}

static char *typed_input_read(const json_t *screen, const char **mode)
{
    g_auto(GStrv) lines = json_to_strv(json_object_get(screen, "lines"));
    gint64 cursor_row = field_int(screen, "cursor_row");
    if (!field_bool(screen, "bracketed_paste") || cursor_row < 0
        || cursor_row >= g_strv_length(lines))
        return NULL;
    g_free(lines[cursor_row]);
    lines[cursor_row] = g_strdup(field_str_or(screen, "typed", ""));
    return input_read(lines, cursor_row, mode);
}

ScreenReading claude_screen_read(const json_t *screen)
{
    const char *mode = NULL;
    char *input = typed_input_read(screen, &mode);
    if (input)
        return (ScreenReading){ SCREEN_INPUT, input, .mode = mode };

    g_auto(GStrv) lines = json_to_strv(json_object_get(screen, "lines"));
    for (gsize index = 0; index < G_N_ELEMENTS(DIALOGS); index++) {
        for (char **line = lines; *line; line++) {
            if (strcasestr(*line, DIALOGS[index].sign))
                return (ScreenReading){ SCREEN_DIALOG, .topic = DIALOGS[index].topic };
        }
    }
    return (ScreenReading){ SCREEN_UNKNOWN };
}
