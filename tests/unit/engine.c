/* A terminal's lasting memory: what one engine leaves is what the next one finds. */
#include "ptyd/engine/input.h"
#include "ptyd/engine/pty.h"
#include "ptyd/engine/snapshot.h"
#include "ptyd/lib/error.h"

#include <fcntl.h>
#include <pty.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define PTY_ID "7d3f5a52-6a0e-4c55-9f0b-2f4f6f1c9e01"
#define COLS 40
#define ROWS 5

/* The test plays both the keeper and the program. */
typedef struct {
    int master, slave, memory_fd;
    Pty *pty;
} Terminal;

static void engine_replace(Terminal *terminal)
{
    g_clear_pointer(&terminal->pty, pty_forget);
    terminal->pty = pty_adopt(PTY_ID, dup(terminal->master), terminal->memory_fd, NULL);
    g_assert_nonnull(terminal->pty);
}

static void terminal_open(Terminal *terminal, G_GNUC_UNUSED const void *data)
{
    struct termios raw = { 0 };
    cfmakeraw(&raw);
    struct winsize size = { .ws_col = COLS, .ws_row = ROWS };
    g_assert_no_errno(openpty(&terminal->master, &terminal->slave, NULL, &raw, &size));
    fcntl(terminal->master, F_SETFL, O_NONBLOCK);
    fcntl(terminal->slave, F_SETFL, O_NONBLOCK);
    terminal->memory_fd = memfd_create("test", 0);
    engine_replace(terminal);
}

static void terminal_close(Terminal *terminal, G_GNUC_UNUSED const void *data)
{
    pty_forget(terminal->pty);
    close(terminal->master);
    close(terminal->slave);
    close(terminal->memory_fd);
}

static void program_print(Terminal *terminal, const char *text)
{
    gsize length = strlen(text);
    guint64 end = journal_offset(terminal->pty->memory) + length;
    for (gsize sent = 0; journal_offset(terminal->pty->memory) < end;) {
        ssize_t count = write(terminal->slave, text + sent, length - sent);
        sent += MAX(count, 0);
        g_main_context_iteration(NULL, true);
    }
}

/* Everything that was typed up to now. */
static char *program_read(Terminal *terminal)
{
    g_assert_true(input_add(terminal->pty->memory, "$", 1, NULL));
    pty_type_queued(terminal->pty);
    GString *typed = g_string_new(NULL);
    while (typed->len == 0 || typed->str[typed->len - 1] != '$') {
        char bytes[4096];
        ssize_t count = read(terminal->slave, bytes, sizeof bytes);
        g_string_append_len(typed, bytes, MAX(count, 0));
        g_main_context_iteration(NULL, false);
    }
    return g_string_free(g_string_truncate(typed, typed->len - 1), false);
}

static void assert_row(const Terminal *terminal, int row, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    screen_row_text(terminal->pty->screen, row, text);
    g_assert_cmpstr(text->str, ==, expected);
}

static int program_cols(const Terminal *terminal)
{
    struct winsize size;
    g_assert_no_errno(ioctl(terminal->slave, TIOCGWINSZ, &size));
    return size.ws_col;
}

static void test_replay_answers_nothing(Terminal *terminal, G_GNUC_UNUSED const void *data)
{
    program_print(terminal, "abc\033[6n");
    engine_replace(terminal);
    g_autofree char *typed = program_read(terminal);
    g_assert_cmpstr(typed, ==, "\033[1;4R");
    assert_row(terminal, 0, "abc");
}

static void test_uncommitted_read(Terminal *terminal, G_GNUC_UNUSED const void *data)
{
    program_print(terminal, "abc");
    /* The engine was killed as read() returned. */
    static const char last_read[] = "d\0e\033[6n";
    memcpy(journal_end(terminal->pty->memory), last_read, sizeof last_read);
    engine_replace(terminal);
    engine_replace(terminal);

    assert_row(terminal, 0, "abcde");
    g_assert_cmpuint(journal_offset(terminal->pty->memory), ==, 10);
    g_autofree char *typed = program_read(terminal);
    g_assert_cmpstr(typed, ==, "\033[1;6R");
}

static void test_resize_mid_sequence(Terminal *terminal, G_GNUC_UNUSED const void *data)
{
    program_print(terminal, "\033]2;work\aone\033[3");
    g_assert_true(pty_resize(terminal->pty, 20, 4, NULL));
    engine_replace(terminal);
    program_print(terminal, ";2Htwo");

    assert_row(terminal, 0, "one");
    assert_row(terminal, 2, " two");
    g_assert_cmpstr(screen_title(terminal->pty->screen), ==, "work");
    g_assert_cmpint(screen_state(terminal->pty->screen).cols, ==, 20);
    g_assert_cmpint(program_cols(terminal), ==, 20);
}

static void test_memory_shrinks(Terminal *terminal, G_GNUC_UNUSED const void *data)
{
    g_autoptr(GString) flood = g_string_new(NULL);
    while (flood->len < JOURNAL_OUTPUT_BYTES_MAX * 3 / 2)
        g_string_append_printf(flood, "\rredrawn at %zu", flood->len);
    g_string_append(flood, "\r\033[Kdone");
    program_print(terminal, flood->str);
    while (journal_is_loose(terminal->pty->memory))
        g_main_context_iteration(NULL, true);

    struct stat status;
    g_assert_no_errno(fstat(terminal->memory_fd, &status));
    g_assert_cmpint(status.st_blocks * 512, <=, 4 * sysconf(_SC_PAGESIZE));
    engine_replace(terminal);
    assert_row(terminal, 0, "done");
    g_assert_cmpuint(journal_offset(terminal->pty->memory), ==, flood->len);
}

static void assert_dropped_and_redrawn(Terminal *terminal)
{
    g_test_expect_message(NULL, G_LOG_LEVEL_WARNING, "Could not restore the screen*");
    engine_replace(terminal);
    g_test_assert_expected_messages();
    assert_row(terminal, 0, "");
    g_assert_cmpint(program_cols(terminal), !=, COLS);
    while (program_cols(terminal) != COLS)
        g_main_context_iteration(NULL, true);
}

static void test_crashing_replay(Terminal *terminal, G_GNUC_UNUSED const void *data)
{
    program_print(terminal, "abc");
    terminal->pty->memory->unfinished_replays = 1;
    engine_replace(terminal);
    assert_row(terminal, 0, "abc");

    terminal->pty->memory->unfinished_replays = 2;
    assert_dropped_and_redrawn(terminal);
    g_assert_cmpuint(journal_offset(terminal->pty->memory), ==, 3);
}

static void test_unknown_version(Terminal *terminal, G_GNUC_UNUSED const void *data)
{
    program_print(terminal, "abc");
    terminal->pty->memory->version = MEMORY_VERSION + 1;
    assert_dropped_and_redrawn(terminal);
}

static void test_input_queue(Terminal *terminal, G_GNUC_UNUSED const void *data)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) accepted = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    /* The kernel takes some, so the queue wraps round before it is full. */
    for (gsize most = 50000; most > 1; most /= 2) {
        g_clear_error(&error);
        while (!error) {
            g_autofree char *text =
                g_strnfill(g_rand_int_range(random, (int)most / 2, (int)most) + 1,
                           (char)g_rand_int_range(random, 'a', 'z'));
            if (input_add(terminal->pty->memory, text, strlen(text), &error))
                g_string_append(accepted, text);
            pty_type_queued(terminal->pty);
        }
    }
    g_assert_error(error, CTERM_ERROR, ERROR_THROTTLED);
    g_assert_cmpuint(accepted->len, >, INPUT_BYTES_MAX);

    engine_replace(terminal);
    g_autoptr(GString) typed = g_string_new(NULL);
    while (typed->len < accepted->len) {
        char bytes[4096];
        ssize_t count = read(terminal->slave, bytes, sizeof bytes);
        g_string_append_len(typed, bytes, MAX(count, 0));
        g_main_context_iteration(NULL, false);
    }
    g_assert_true(g_string_equal(typed, accepted));
}

static void test_once(Terminal *terminal, G_GNUC_UNUSED const void *data)
{
    for (int count = 0; count <= ONCES_KEPT; count++) {
        g_autofree char *once = g_strdup_printf("prompt %d", count);
        g_assert_false(input_has_once(terminal->pty->memory, once));
        input_note_once(terminal->pty->memory, once);
    }
    engine_replace(terminal);
    g_assert_false(input_has_once(terminal->pty->memory, "prompt 0"));
    g_assert_true(input_has_once(terminal->pty->memory, "prompt 1"));
}

/* Old lines may be far heavier or lighter than the recent ones that are sampled. */
static void test_snapshot_limit(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int trial = 0; trial < 40; trial++) {
        g_autoptr(Screen) screen = screen_new(COLS, ROWS, &(ScreenHandlers){ 0 }, NULL);
        for (int run = 0; run < 3; run++) {
            g_autoptr(GString) line = g_string_new("\r\n");
            for (int col = g_rand_int_range(random, 0, 2) * COLS; col > 0; col--)
                g_string_append_printf(line, "\033[38;2;%d;0;0mx", col);
            for (int count = g_rand_int_range(random, 0, 400); count > 0; count--)
                screen_feed(screen, line->str, line->len);
        }
        g_autoptr(GString) whole = g_string_new(NULL);
        screen_snapshot(screen, SCREEN_SCROLLBACK_LINES, whole);
        gsize limit = g_rand_int_range(random, 8000, 400000);
        g_autoptr(GString) limited = g_string_new(NULL);
        snapshot_within(screen, limit, limited);

        g_assert_cmpuint(limited->len, <=, limit);
        if (whole->len <= limit / 2)
            g_assert_cmpstr(limited->str, ==, whole->str);
        else
            g_assert_cmpuint(limited->len, >, limit / 2);
    }
}

static void terminal_test_add(const char *name, void (*test)(Terminal *, const void *))
{
    g_test_add(name, Terminal, NULL, terminal_open, test, terminal_close);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    terminal_test_add("/engine/replay-answers-nothing", test_replay_answers_nothing);
    terminal_test_add("/engine/uncommitted-read", test_uncommitted_read);
    terminal_test_add("/engine/resize-mid-sequence", test_resize_mid_sequence);
    terminal_test_add("/engine/memory-shrinks", test_memory_shrinks);
    terminal_test_add("/engine/crashing-replay", test_crashing_replay);
    terminal_test_add("/engine/unknown-version", test_unknown_version);
    terminal_test_add("/engine/input-queue", test_input_queue);
    terminal_test_add("/engine/once", test_once);
    g_test_add_func("/engine/snapshot-limit", test_snapshot_limit);
    return g_test_run();
}
