/* What cterm types into Claude Code, and what it reads off its screen. */
#include "backend/conductor/agents/claude/claude.h"

#include <string.h>

#define RULE "────────────"

static char *text_generate(GRand *random)
{
    static const char *const pieces[] = {
        "word ",     "项目", "🥲", "\n",       "\r\n", "\r",  "\t",
        "\033[201~", "\033", "\003", "\xc2\x9b", "/",    "!",   "@",
        "\\",        "[I",   "[O",   ".png",     ".JPG", "a@b", " ",
    };
    GString *text = g_string_new(NULL);
    int range = g_rand_boolean(random) ? 3 : G_N_ELEMENTS(pieces);
    for (int count = g_rand_int_range(random, 0, 400); count > 0; count--)
        g_string_append(text, pieces[g_rand_int_range(random, 0, range)]);
    return g_string_free(text, false);
}

static void paste_check(const char *paste)
{
    const char *line_break = strchr(paste, '\n');
    g_assert_true(g_utf8_validate(paste, -1, NULL));
    g_assert_cmpuint(strlen(paste), <, 800);
    g_assert_cmpuint(strlen(paste), >, 0);
    g_assert_true(!line_break || line_break[1] == '\0');
    g_assert_false(g_regex_match_simple("\\[[IO]|\\.(png|jpg)|[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f]",
                                        paste, G_REGEX_CASELESS, 0));
}

static void test_keys_are_only_pastes_of_the_text(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 200; round++) {
        g_autofree char *raw = text_generate(random);
        g_autofree char *text = claude_prompt_prepare(raw, NULL, false);
        g_autofree char *keys = claude_prompt_keys(text);
        g_assert_true(g_str_has_prefix(keys, "\033[200~") && g_str_has_suffix(keys, "\033[201~"));

        g_autofree char *inner = g_strndup(keys + 6, strlen(keys) - 12);
        g_auto(GStrv) pastes = g_strsplit(inner, "\033[201~\033[200~", -1);
        for (char **paste = pastes; *paste; paste++)
            paste_check(*paste);
        g_autofree char *joined = g_strjoinv("", pastes);
        g_autofree char *expected = g_strconcat(text, " ", NULL);
        g_assert_cmpstr(joined, ==, expected);
    }
}

static void test_plain_text_is_never_a_command_or_attachment(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 500; round++) {
        g_autofree char *raw = text_generate(random);
        g_autofree char *text = claude_prompt_prepare(raw, NULL, true);
        g_assert_false(claude_prompt_is_command(text));
        g_assert_false(g_regex_match_simple("(^|[^\\\\a-zA-Z0-9])@", text, 0, 0));
    }
}

static void screen_expect(const char *text, int cursor_row, ScreenKind kind, const char *input)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(json_t) screen =
        json_pack("{s:o, s:s, s:i, s:b}", "lines", json_from_strv((const char **)lines), "typed",
                  lines[cursor_row], "cursor_row", cursor_row, "bracketed_paste", true);
    ScreenReading reading = claude_screen_read(screen);
    g_assert_cmpint(reading.kind, ==, kind);
    g_assert_cmpstr(reading.input, ==, input);
    g_free(reading.input);
}

static void test_the_box_is_told_from_dialogs_and_history(void)
{
    screen_expect("❯ old\n" RULE "\n❯\u00a0\n" RULE "\n  esc to cancel", 2, SCREEN_INPUT, "");
    screen_expect(RULE " Name ─\n❯ a\n  b\n" RULE, 1, SCREEN_INPUT, "a\n  b");
    screen_expect(RULE "\n! ls\n" RULE, 1, SCREEN_INPUT, "! ls");
    screen_expect(RULE "\n  scrolled\n  end\n" RULE, 2, SCREEN_INPUT, "scrolled\n  end");
    screen_expect(RULE "\n❯\n\n" RULE, 2, SCREEN_INPUT, "…");
    screen_expect(RULE "\n  Which?\n  ❯ 1. Red\n  esc to cancel\n" RULE, 2, SCREEN_DIALOG, NULL);
    screen_expect(RULE "\n Proceed?\n ❯ 1. Yes\n esc to cancel\n" RULE, 2, SCREEN_DIALOG, NULL);
    screen_expect("❯ old\n\nsome pager", 0, SCREEN_UNKNOWN, NULL);
}

static void test_keys_answer_only_the_dialog_of_their_command(void)
{
    const char *const lines[] = { "$ ls", RULE,         " Bash command", "╌╌╌╌╌╌╌╌╌╌", " ls -R |",
                                  " wc",  "╌╌╌╌╌╌╌╌╌╌", " ❯ 1. Yes",     "   2. No",   NULL };
    g_autoptr(json_t) screen =
        json_pack("{s:o, s:i}", "lines", json_from_strv(lines), "cursor_row", 7);
    g_autoptr(json_t) ask = json_pack("{s:s, s:s}", "ask", "permission", "tool", "Bash");
    g_autoptr(json_t) outcome = json_pack("{s:s}", "decision", "allow");
    g_autoptr(json_t) shown = json_pack("{s:s}", "command", "ls -R | wc");
    g_autoptr(json_t) earlier = json_pack("{s:s}", "command", "ls");
    g_auto(GStrv) keys = claude_ask_keys(ask, shown, outcome, screen);
    g_assert_cmpstrv(keys, ((const char *[]){ "1", NULL }));
    g_assert_null(claude_ask_keys(ask, earlier, outcome, screen));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/claude/keys-are-only-pastes", test_keys_are_only_pastes_of_the_text);
    g_test_add_func("/claude/plain-text", test_plain_text_is_never_a_command_or_attachment);
    g_test_add_func("/claude/box", test_the_box_is_told_from_dialogs_and_history);
    g_test_add_func("/claude/dialog-keys", test_keys_answer_only_the_dialog_of_their_command);
    return g_test_run();
}
