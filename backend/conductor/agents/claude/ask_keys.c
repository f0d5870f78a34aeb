/* Answering in the CLI's own dialog, for when the hook that held the ask is gone. */
#include "backend/conductor/agents/claude/claude.h"
#include "backend/conductor/conversation/text.h"

#include <string.h>

#define ESCAPE "\033"
#define DIALOG_RULE "────────"
#define INNER_RULE "╌╌╌╌╌╌╌╌"

/*
 * The open dialog alone, by letters and digits, since it wraps and decorates its text. With
 * `only_framed`, just the part between its inner rules, which is a permission's command.
 */
static char *dialog_essence(const json_t *screen, bool only_framed)
{
    g_auto(GStrv) lines = json_to_strv(json_object_get(screen, "lines"));
    int first = CLAMP(field_int(screen, "cursor_row"), 0, g_strv_length(lines));
    while (first > 0 && !g_str_has_prefix(lines[first - 1], DIALOG_RULE))
        first--;

    g_autoptr(GString) text = g_string_new(NULL);
    int rules = 0;
    for (char **line = lines + first; *line; line++) {
        rules += g_str_has_prefix(*line, INNER_RULE);
        if (!only_framed || rules == 1)
            g_string_append(text, *line);
    }
    return text_essence(text->str);
}

static bool dialog_has(const json_t *screen, const char *text)
{
    g_autofree char *shown = dialog_essence(screen, false);
    g_autofree char *wanted = text_essence(text);
    return strstr(shown, wanted) != NULL;
}

static bool dialog_frames(const json_t *screen, const char *text)
{
    g_autofree char *shown = dialog_essence(screen, true);
    g_autofree char *wanted = text_essence(text);
    return strcmp(shown, wanted) == 0;
}

/* The digit of the last option on the screen whose label matches, as a key. */
static char *option_find(const json_t *screen, const char *label_pattern)
{
    g_autofree char *pattern = g_strconcat("^[\\s❯]*\\d\\. ", label_pattern, NULL);
    const json_t *lines = json_object_get(screen, "lines");
    for (size_t row = json_array_size(lines); row-- > 0;) {
        const char *line = json_string_value(json_array_get(lines, row));
        if (line && g_regex_match_simple(pattern, line, 0, 0))
            return g_strndup(strpbrk(line, "0123456789"), 1);
    }
    return NULL;
}

static void text_add(GStrvBuilder *keys, const char *text)
{
    g_autofree char *line = text_line(text, G_MAXINT);
    g_autofree char *paste = claude_prompt_keys(line);
    g_strv_builder_add(keys, paste);
}

static bool permission_add(GStrvBuilder *keys, const json_t *ask, const json_t *input,
                           const json_t *outcome, const json_t *screen)
{
    const char *path = field_str(input, "file_path");
    g_autofree char *file = path ? g_path_get_basename(path) : NULL;
    const char *tool = field_str_or(ask, "tool", "");
    const char *short_name = strstr(tool, "__") ? g_strrstr(tool, "__") + 2 : tool;
    const char *mark = file ?: field_str(input, "url") ?: short_name;
    const char *command = field_is(ask, "tool", "Bash") ? field_str(input, "command") : NULL;
    g_autofree char *yes = option_find(screen, "Yes$");
    if (!yes || !(command ? dialog_frames(screen, command) : dialog_has(screen, mark)))
        return false;
    g_strv_builder_add(keys, field_is(outcome, "decision", "deny") ? ESCAPE : yes);
    return true;
}

static bool plan_add(GStrvBuilder *keys, const json_t *outcome, const json_t *screen)
{
    g_autofree char *approve = option_find(screen, "Yes, manually approve");
    const char *message = field_str_or(outcome, "message", "");
    if (!approve)
        return false;
    if (!field_is(outcome, "decision", "deny")) {
        g_strv_builder_add(keys, approve);
    } else if (*message == '\0') {
        g_strv_builder_add(keys, ESCAPE);
    } else {
        /* The field for feedback is the next option. */
        g_strv_builder_add(keys, (char[]){ (char)(*approve + 1), '\0' });
        text_add(keys, message);
        g_strv_builder_add(keys, "\r");
    }
    return true;
}

/* Picks the options that `answer` starts with, and returns the rest of it. */
static const char *options_add(GStrvBuilder *keys, const json_t *question, const char *answer)
{
    bool is_multiple = field_bool(question, "multiSelect");
    const json_t *options = json_object_get(question, "options");
    for (size_t index = 0; *answer && index < json_array_size(options); index++) {
        const char *label = field_str_or(json_array_get(options, index), "label", "");
        const char *rest = g_str_has_prefix(answer, label) ? answer + strlen(label) : NULL;
        if (!rest || (*rest && !(is_multiple && g_str_has_prefix(rest, ", "))))
            continue;
        g_strv_builder_add(keys, (char[]){ (char)('1' + index), '\0' });
        return options_add(keys, question, *rest ? rest + strlen(", ") : rest);
    }
    return answer;
}

static void question_add(GStrvBuilder *keys, const json_t *question, const char *answer)
{
    size_t option_count = json_array_size(json_object_get(question, "options"));
    const char *own_words = options_add(keys, question, answer);
    if (!field_bool(question, "multiSelect")) {
        if (*own_words) {
            g_strv_builder_add(keys, (char[]){ (char)('1' + option_count), '\0' });
            text_add(keys, own_words);
            g_strv_builder_add(keys, "\r");
        }
        return;
    }
    if (!*own_words) {
        g_strv_builder_add(keys, "\t");
        return;
    }
    for (size_t index = 0; index < option_count; index++)
        g_strv_builder_add(keys, ESCAPE "[B");
    text_add(keys, own_words);
    g_strv_builder_add_many(keys, ESCAPE "[B", "\r", NULL);
}

static bool questions_add(GStrvBuilder *keys, const json_t *input, const json_t *outcome,
                          const json_t *screen)
{
    const json_t *questions = json_object_get(input, "questions");
    const json_t *first = json_array_get(questions, 0);
    g_autofree char *untouched = option_find(screen, "");
    g_autofree char *touched = option_find(screen, "\\[[^ ]\\]");
    if (!untouched || touched || !dialog_has(screen, field_str_or(first, "question", ""))
        || dialog_has(screen, "Submit answers"))
        return false;
    if (field_is(outcome, "decision", "deny")) {
        g_strv_builder_add(keys, ESCAPE);
        return true;
    }

    size_t index;
    json_t *question;
    json_array_foreach(questions, index, question) {
        const char *asked = field_str_or(question, "question", "");
        question_add(keys, question, field_str_or(json_object_get(outcome, "answers"), asked, ""));
    }
    /* A single choice is sent at once; anything more ends on a review. */
    if (json_array_size(questions) > 1 || field_bool(first, "multiSelect"))
        g_strv_builder_add(keys, "1");
    return true;
}

GStrv claude_ask_keys(const json_t *ask, const json_t *input, const json_t *outcome,
                      const json_t *screen)
{
    g_autoptr(GStrvBuilder) keys = g_strv_builder_new();
    bool is_shown;
    if (field_is(ask, "ask", "question"))
        is_shown = questions_add(keys, input, outcome, screen);
    else if (field_is(ask, "ask", "plan"))
        is_shown = plan_add(keys, outcome, screen);
    else
        is_shown = permission_add(keys, ask, input, outcome, screen);
    return is_shown ? g_strv_builder_end(keys) : NULL;
}
