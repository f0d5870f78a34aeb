/* Seeded scripts, rich in sequences and cut anywhere, through the check that the fuzzer runs. */
#include "tests/screen/recovery.h"

#define SCRIPTS 1500
#define PIECES 120
#define PICK(random, choices) (choices)[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))]

static const char *const texts[] = {
    "a",        "hello",  "a longer run of text",
    "é",        "中",     "😀",
    "\u0301",   "\u200d", "\r\n",
    "\n",       "\r",     "\b",
    "\t",       "\016",   "\017",
    "\030",     "\a",     "\xc2\x9b",
    "\xe2\x80",
};

static const char *const escapes[] = {
    "7",
    "8",
    "D",
    "M",
    "H",
    "=",
    "(0",
    ")0",
    "(B",
    "n",
    "\\",
    "]2;title\a",
    "]8;;\a",
    "]8;id=1;https://example.com\033\\",
    "]4;1;#123\a",
    "]11;?\a",
    "P$qr\033\\",
    "_x",
    "[4h",
    "[4l",
    "[!p",
    "[3 q",
    "[4:3;58:5:9m",
    "[38;2;1;2;3m",
    "[44m",
    "[m",
    "[6n",
};

static const int numbers[] = { 0, 1, 1, 2, 2, 3, 4, 5, 7, 9, 20, 38, 41, 48, 300, G_MAXINT };
static const int modes[] = { 1, 6, 7, 25, 45, 47, 1002, 1006, 1048, 1049, 2004 };
static const char finals[] = "@ABCDEFGHIJKLMPSTXZbdgmrsu";

static void add_sequence(GRand *random, GString *script)
{
    int count = g_rand_int_range(random, 0, 50) ? g_rand_int_range(random, 0, 3) : 70;
    g_string_append(script, "\033[");
    for (int i = 0; i < count; i++) {
        if (i > 0)
            g_string_append_c(script, g_rand_int_range(random, 0, 3) ? ';' : ':');
        g_string_append_printf(script, "%d", PICK(random, numbers));
    }
    g_string_append_c(script, finals[g_rand_int_range(random, 0, sizeof(finals) - 1)]);
}

static void add_piece(GRand *random, GString *script)
{
    int kind = g_rand_int_range(random, 0, 100);
    if (kind < 45)
        g_string_append(script, PICK(random, texts));
    else if (kind < 70)
        add_sequence(random, script);
    else if (kind < 85)
        g_string_append_printf(script, "\033%s", PICK(random, escapes));
    else if (kind < 93)
        g_string_append_printf(script, "\033[?%d%c", PICK(random, modes), kind % 2 ? 'h' : 'l');
    else if (kind < 97)
        g_string_append_c(script, g_rand_int_range(random, 0, RECOVERY_CUT));
    else
        g_string_append_printf(script, "%c%c%c", RECOVERY_RESIZE, g_rand_int_range(random, 2, 20),
                               g_rand_int_range(random, 1, 8));
}

static void test_snapshot_and_later_bytes_give_the_same_screen(void)
{
    for (guint32 seed = 0; seed < SCRIPTS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) script = g_string_new(NULL);
        for (int i = 0; i < PIECES; i++)
            add_piece(random, script);
        for (int i = 0; i < PIECES / 10; i++)
            g_string_insert_c(script, g_rand_int_range(random, 0, script->len), RECOVERY_CUT);
        recovery_check((const guint8 *)script->str, script->len);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/screen/snapshot-and-later-bytes-give-the-same-screen",
                    test_snapshot_and_later_bytes_give_the_same_screen);
    return g_test_run();
}
