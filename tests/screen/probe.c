/*
 * Drives a screen for the tests beside it. Reads one command a line, and prints a line of base64
 * for each that asks something:
 *
 *   new COLS ROWS | resize COLS ROWS | feed BASE64 | describe | snapshot | replies | widths
 */
#include <stdio.h>
#include <stdlib.h>

#include "describe.h"
#include "ptyd/screen/width.h"

#define UNICODE_LAST 0x10ffff

static void keep_reply(const char *bytes, gsize length, void *replies)
{
    g_string_append_len(replies, bytes, (gssize)length);
}

static void answer(const char *question, const Screen *screen, const GString *replies)
{
    g_autoptr(GString) out = g_string_new(NULL);
    if (g_str_equal(question, "describe")) {
        g_autofree char *description = describe_screen(screen);
        g_string_append(out, description);
    } else if (g_str_equal(question, "snapshot")) {
        screen_snapshot(screen, SCREEN_SCROLLBACK_LINES, out);
    } else if (g_str_equal(question, "replies")) {
        g_string_append(out, replies->str);
    } else if (g_str_equal(question, "widths")) {
        for (gunichar code = 0; code <= UNICODE_LAST; code++)
            g_string_append_c(out, width_of(code));
    } else {
        g_error("Unknown command: %s", question);
    }
    g_autofree char *encoded = g_base64_encode((const guchar *)out->str, out->len);
    puts(encoded);
}

int main(void)
{
    const ScreenHandlers handlers = { .reply = keep_reply };
    g_autoptr(GString) replies = g_string_new(NULL);
    g_autoptr(Screen) screen = NULL;
    g_autofree char *line = NULL;
    size_t capacity = 0;

    while (getline(&line, &capacity, stdin) > 0) {
        g_auto(GStrv) words = g_strsplit_set(line, " \n", 3);
        if (g_str_equal(words[0], "new")) {
            screen_free(screen);
            screen = screen_new(atoi(words[1]), atoi(words[2]), &handlers, replies);
            g_string_truncate(replies, 0);
        } else if (g_str_equal(words[0], "resize")) {
            screen_resize(screen, atoi(words[1]), atoi(words[2]));
        } else if (g_str_equal(words[0], "feed")) {
            gsize length = 0;
            g_autofree guchar *bytes = g_base64_decode(words[1], &length);
            screen_feed(screen, (const char *)bytes, length);
        } else {
            answer(words[0], screen, replies);
        }
    }
    return 0;
}
