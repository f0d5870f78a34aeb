/* What the screen's owner sees. tests/screen compares the rest with xterm.js. */
#include <string.h>

#include "tests/screen/describe.h"

static void feed(Screen *screen, const char *text)
{
    screen_feed(screen, text, strlen(text));
}

static void feed_times(Screen *screen, const char *text, int times)
{
    for (int i = 0; i < times; i++)
        feed(screen, text);
}

static Screen *screen_showing(int cols, int rows, const char *text)
{
    Screen *screen = screen_new(cols, rows, NULL, NULL);
    feed(screen, text);
    return screen;
}

/* `expected` is the rows, each ended by a bar. */
static void assert_rows(const Screen *screen, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int row = 0; row < screen_state(screen).rows; row++) {
        screen_row_text(screen, row, text);
        g_string_append_c(text, '|');
    }
    g_assert_cmpstr(text->str, ==, expected);
}

static char *snapshot_of(const Screen *screen, int scrollback_lines)
{
    GString *snapshot = g_string_new(NULL);
    screen_snapshot(screen, scrollback_lines, snapshot);
    return g_string_free(snapshot, FALSE);
}

static void log_reply(const char *bytes, gsize length, void *log)
{
    g_string_append_len(log, bytes, (gssize)length);
}

static void log_title(const char *title, void *log)
{
    g_string_append_printf(log, "<title %s>", title);
}

static void log_signal(int number, const char *text, void *log)
{
    g_string_append_printf(log, "<%d %s>", number, text);
}

static void assert_handled(const char *output, const char *expected)
{
    const ScreenHandlers handlers = { log_reply, log_title, log_signal };
    g_autoptr(GString) log = g_string_new(NULL);
    g_autoptr(Screen) screen = screen_new(80, 24, &handlers, log);
    feed(screen, output);
    g_assert_cmpstr(log->str, ==, expected);
}

static void test_rows_read_as_text(void)
{
    g_autoptr(Screen) screen =
        screen_showing(20, 2, "中e\u0301\033[6Gx  \r\n> ab\033[7mh\033[0;90mint 字\033[5G");
    assert_rows(screen, "中e\u0301  x|> abhint 字|");

    g_autoptr(GString) typed = g_string_new(NULL);
    screen_typed_text(screen, typed);
    g_assert_cmpstr(typed->str, ==, "> ab");
    screen_feed(screen, "\033[3G", 4);
    screen_typed_text(screen, g_string_truncate(typed, 0));
    g_assert_cmpstr(typed->str, ==, "> abhint 字");
}

static void test_state_follows_the_program(void)
{
    g_autoptr(Screen) screen = screen_showing(4, 3, "\033[?1049;2004h\033[?25l\nfull");
    ScreenState state = screen_state(screen);
    g_assert_cmpint(state.cursor_col, ==, 3);
    g_assert_cmpint(state.cursor_row, ==, 1);
    g_assert_true(state.alternate && state.bracketed_paste && !state.cursor_visible);
}

static void test_titles_and_signals_reach_the_owner(void)
{
    assert_handled("\033]0;✳ Claude\a\033]1;icon\a\033]2;\033\\", "<title ✳ Claude><title >");
    assert_handled("\033]133;A\a\033]9;bad \xff\xc3 bytes\a", "<133 A><9 bad  bytes>");
    assert_handled("\033]8;;https://example.com\a\033]104\a\033]9;cancelled\030", "");
}

static void test_colors_are_reported_as_set(void)
{
    assert_handled("\033]10;?;?\a",
                   "\033]10;rgb:ffff/ffff/ffff\033\\\033]11;rgb:0000/0000/0000\033\\");
    assert_handled("\033]11;#123\a\033]11;?\a", "\033]11;rgb:1010/2020/3030\033\\");
    assert_handled("\033]4;67;rgb:f/8/0;67;?\a\033]104;67\a\033]4;67;?;256;?\a",
                   "\033]4;67;rgb:ffff/8888/0000\033\\\033]4;67;rgb:5f5f/8787/afaf\033\\");

    g_autoptr(Screen) screen = screen_showing(10, 2, "\033]11;#102030\a");
    g_autofree char *snapshot = snapshot_of(screen, 0);
    g_assert_nonnull(strstr(snapshot, "\033]11;rgb:1010/2020/3030"));
}

static void test_scrollback_keeps_the_newest_lines(void)
{
    g_autoptr(Screen) screen = screen_new(20, 1, NULL, NULL);
    for (int i = 0; i < SCREEN_SCROLLBACK_LINES + 5; i++) {
        g_autofree char *line = g_strdup_printf("line %d\r\n", i);
        feed(screen, line);
    }
    g_autofree char *all = snapshot_of(screen, G_MAXINT);
    g_autofree char *two = snapshot_of(screen, 2);
    g_assert_true(g_str_has_prefix(all, "line 5\r\nline 6\r\n"));
    g_assert_true(g_str_has_prefix(two, "line 10003\r\nline 10004\r\n\033"));
}

static void test_resizing_keeps_marks_and_the_cursor_line(void)
{
    g_autoptr(Screen) screen = screen_showing(8, 6, "abe\u0301中o\u0308z\r\n>\r\nstatus\033[2;2H");
    screen_resize(screen, 4, 6);
    assert_rows(screen, "abe\u0301|中o\u0308z|>|stat|us||");
    g_assert_cmpint(screen_state(screen).cursor_row, ==, 2);

    screen_resize(screen, 8, 6);
    assert_rows(screen, "abe\u0301中o\u0308z|>|status||||");
    g_assert_cmpint(screen_state(screen).cursor_row, ==, 1);
}

static void test_huge_counts_are_clamped(void)
{
    g_autoptr(Screen) screen = screen_showing(3, 2, "\033[5bx\033[99999999999b");
    assert_rows(screen, "xxx|xxx|");
    feed(screen,
         "\033[99999999999;99999999999Hy\033[99999999999D\033[99999999999A\033[2147483647P");
    assert_rows(screen, "|xxy|");
}

static void test_endless_strings_and_marks_are_bounded(void)
{
    g_autoptr(Screen) screen = screen_showing(10, 1, "\033]2;kept\ae");
    feed_times(screen, "\u0301", 100000);
    feed(screen, "\033]2;");
    feed_times(screen, "endless ", 100000);

    g_autofree char *snapshot = snapshot_of(screen, 0);
    g_assert_cmpuint(strlen(snapshot), <, 300);
    g_autoptr(Screen) copy = screen_showing(10, 1, snapshot);
    feed(screen, "tail\a");
    feed(copy, "tail\a");
    g_assert_cmpstr(screen_title(screen), ==, "kept");
    g_assert_cmpstr(screen_title(copy), ==, "kept");
}

static void test_links_in_use_outlive_many_others(void)
{
    g_autoptr(Screen) screen = screen_showing(10, 2, "\033]8;;first\ae\u0301\033]8;;\a\r\n\n");
    for (int i = 0; i < 100000; i++) {
        g_autofree char *link = g_strdup_printf("\r\033]8;;link-%d\ax", i);
        feed(screen, link);
    }
    g_autofree char *description = describe_screen(screen);
    g_assert_true(g_str_has_prefix(description, "|{0 0 ;first}e\u0301\n|\n|{0 0 ;link-99999}x\n"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/screen/rows-read-as-text", test_rows_read_as_text);
    g_test_add_func("/screen/state-follows-the-program", test_state_follows_the_program);
    g_test_add_func("/screen/titles-and-signals-reach-the-owner",
                    test_titles_and_signals_reach_the_owner);
    g_test_add_func("/screen/colors-are-reported-as-set", test_colors_are_reported_as_set);
    g_test_add_func("/screen/scrollback-keeps-the-newest-lines",
                    test_scrollback_keeps_the_newest_lines);
    g_test_add_func("/screen/resizing-keeps-marks-and-the-cursor-line",
                    test_resizing_keeps_marks_and_the_cursor_line);
    g_test_add_func("/screen/huge-counts-are-clamped", test_huge_counts_are_clamped);
    g_test_add_func("/screen/endless-strings-and-marks-are-bounded",
                    test_endless_strings_and_marks_are_bounded);
    g_test_add_func("/screen/links-in-use-outlive-many-others",
                    test_links_in_use_outlive_many_others);
    return g_test_run();
}
