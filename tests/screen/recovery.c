#include "recovery.h"

#include "describe.h"

/* Small screens reach their edges sooner. */
#define COLS_MODULUS 40
#define ROWS_MODULUS 12

static void assert_same(const Screen *original, const Screen *copy)
{
    g_autofree char *expected = describe_screen(original);
    g_autofree char *actual = describe_screen(copy);
    g_assert_cmpstr(actual, ==, expected);
    g_assert_true(g_utf8_validate(actual, -1, NULL));

    g_autoptr(GString) first = g_string_new(NULL);
    g_autoptr(GString) second = g_string_new(NULL);
    screen_snapshot(original, 0, first);
    screen_snapshot(copy, 0, second);
    g_assert_cmpstr(second->str, ==, first->str);
}

static void count_reply(G_GNUC_UNUSED const char *bytes, G_GNUC_UNUSED gsize length, void *count)
{
    ++*(int *)count;
}

static Screen *recover(const Screen *original, int *replies)
{
    g_autoptr(GString) snapshot = g_string_new(NULL);
    screen_snapshot(original, SCREEN_SCROLLBACK_LINES, snapshot);

    ScreenState state = screen_state(original);
    const ScreenHandlers handlers = { .reply = count_reply };
    Screen *copy = screen_new(state.cols, state.rows, &handlers, replies);
    screen_feed(copy, snapshot->str, snapshot->len);
    return copy;
}

void recovery_check(const guint8 *script, gsize length)
{
    int replies = 0;
    int copy_replies = 0;
    const ScreenHandlers handlers = { .reply = count_reply };
    g_autoptr(Screen) original = screen_new(10, 4, &handlers, &replies);
    g_autoptr(Screen) copy = recover(original, &copy_replies);

    for (gsize at = 0; at < length;) {
        gsize start = at;
        while (at < length && script[at] < RECOVERY_CUT)
            at++;
        /* The copy gets single bytes, so the paths for whole runs are checked against those. */
        screen_feed(original, (const char *)script + start, at - start);
        for (gsize i = start; i < at; i++)
            screen_feed(copy, (const char *)script + i, 1);

        if (at + 2 < length && script[at] == RECOVERY_RESIZE) {
            screen_resize(original, script[at + 1] % COLS_MODULUS, script[at + 2] % ROWS_MODULUS);
            screen_resize(copy, script[at + 1] % COLS_MODULUS, script[at + 2] % ROWS_MODULUS);
            at += 3;
            continue;
        }
        assert_same(original, copy);
        screen_free(copy);
        copy = recover(original, &copy_replies);
        assert_same(original, copy);
        g_assert_cmpint(copy_replies, ==, replies);
        at++;
    }
}
