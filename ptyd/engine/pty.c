#include "ptyd/engine/pty.h"

#include "ptyd/engine/frames.h"
#include "ptyd/engine/input.h"
#include "ptyd/engine/snapshot.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* One terminal's turn ends at whichever comes first. */
#define TURN_BYTES (16 * 1024)
#define TURN_MICROSECONDS 500
/* After a read this short the next would find nothing, and an echo should not wait for that. */
#define SHORT_READ_BYTES 256
/* More than the kernel holds. It bounds the wait for a tmux server that still writes. */
#define DRAIN_BYTES_MAX (256 * 1024)
#define SAVED_BYTES_MAX (8 * 1024 * 1024)
#define TIDY_SECONDS 2
#define REPLAYS_MAX 2
#define REDRAW_MS 200

static GHashTable *by_id;

Pty *pty_find(const char *id, GError **error)
{
    Pty *pty = by_id ? g_hash_table_lookup(by_id, id) : NULL;
    return pty ? pty : fail(error, ERROR_NOT_FOUND, "There is no terminal %s", id);
}

GList *ptys_list(void)
{
    return by_id ? g_hash_table_get_values(by_id) : NULL;
}

bool pty_check_live(const Pty *pty, GError **error)
{
    return !pty->has_ended || fail(error, ERROR_CONFLICT, "The terminal's program has ended");
}

static void on_reply(const char *bytes, gsize length, void *data)
{
    Pty *pty = data;
    if (pty->answers)
        g_string_append_len(pty->answers, bytes, (gssize)length);
}

static void on_title(const char *title, void *data)
{
    observers_title(&((Pty *)data)->observers, title);
}

static void on_signal(int number, const char *text, void *data)
{
    observers_signal(&((Pty *)data)->observers, number, text);
}

static const ScreenHandlers HANDLERS = { on_reply, on_title, on_signal };

static void screen_save(Pty *pty)
{
    g_autoptr(GString) snapshot = g_string_new(NULL);
    snapshot_within(pty->screen, SAVED_BYTES_MAX, snapshot);
    if (snapshot->len > JOURNAL_SNAPSHOT_BYTES_MAX)
        g_string_truncate(snapshot, 0);
    ScreenState state = screen_state(pty->screen);
    journal_restart(pty->memory, state.cols, state.rows, snapshot->str, snapshot->len);
}

static void journal_compact(Pty *pty)
{
    /* Viewers are served from the output that is about to go. */
    frames_send(pty);
    screen_save(pty);
}

static gboolean on_tidy(void *data)
{
    Pty *pty = data;
    pty->tidy_timer = 0;
    if (journal_is_loose(pty->memory))
        journal_compact(pty);
    return G_SOURCE_REMOVE;
}

static void output_parse(Pty *pty, gsize length)
{
    g_autoptr(GString) answers = g_string_new(NULL);
    pty->answers = answers;
    screen_feed(pty->screen, journal_end(pty->memory), length);
    pty->answers = NULL;
    /* Before the answers are queued, so that no later engine gives them again. */
    journal_commit(pty->memory, length);
    /* A program that asks and never reads must leave room for keys. */
    if (answers->len > 0 && input_length(pty->memory) + answers->len <= INPUT_BYTES_MAX / 2)
        input_add(pty->memory, answers->str, answers->len, NULL);
}

/* Returns the count of bytes, which is 0 when there are none for now or for good. */
static gsize output_read(Pty *pty)
{
    if (journal_is_full(pty->memory))
        journal_compact(pty);
    ssize_t count = read(pty->master.fd, journal_end(pty->memory), JOURNAL_READ_BYTES);
    if (count > 0)
        output_parse(pty, count);
    else if (count == 0 || (errno != EAGAIN && errno != EINTR))
        poller_unwatch(&pty->master);
    return MAX(count, 0);
}

static void input_write(Pty *pty)
{
    if (pty->master.is_active)
        poller_watch(&pty->master, input_flush(pty->memory, pty->master.fd));
}

static void output_announce(Pty *pty)
{
    if (!pty->master.wants_write && input_length(pty->memory) > 0)
        input_write(pty);
    frames_note_output(pty);
    observers_changed(&pty->observers);
    if (!pty->tidy_timer && journal_is_loose(pty->memory))
        pty->tidy_timer = g_timeout_add_seconds(TIDY_SECONDS, on_tidy, pty);
}

static void output_take_turn(Pty *pty)
{
    gint64 turn_end = g_get_monotonic_time() + TURN_MICROSECONDS;
    gsize total = 0;
    gsize count;
    do {
        count = output_read(pty);
        total += count;
    } while (count > SHORT_READ_BYTES && total < TURN_BYTES && g_get_monotonic_time() < turn_end);
    if (total > 0)
        output_announce(pty);
}

static void on_master_ready(bool can_read, bool can_write, void *pty)
{
    if (can_write)
        input_write(pty);
    if (can_read)
        output_take_turn(pty);
}

void pty_type_queued(Pty *pty)
{
    frames_note_input(pty);
    input_write(pty);
}

static bool size_tell(const Pty *pty, int cols, int rows)
{
    struct winsize size = { .ws_col = cols, .ws_row = rows };
    return ioctl(pty->master.fd, TIOCSWINSZ, &size) == 0;
}

bool pty_resize(Pty *pty, int cols, int rows, GError **error)
{
    ScreenState state = screen_state(pty->screen);
    if (state.cols != cols || state.rows != rows) {
        /* What the program has written was meant for the old size. */
        output_take_turn(pty);
        screen_resize(pty->screen, cols, rows);
        screen_save(pty);
        frames_note_resize(pty);
        observers_changed(&pty->observers);
    }
    return size_tell(pty, cols, rows) || fail_errno(error, errno, "Could not resize the terminal");
}

static gboolean size_restore(void *data)
{
    Pty *pty = data;
    pty->redraw_timer = 0;
    ScreenState state = screen_state(pty->screen);
    size_tell(pty, state.cols, state.rows);
    return G_SOURCE_REMOVE;
}

/* The engine may not signal another account's program, but a change of size does. */
static void redraw_request(Pty *pty)
{
    ScreenState state = screen_state(pty->screen);
    size_tell(pty, state.cols - 1, state.rows);
    pty->redraw_timer = g_timeout_add(REDRAW_MS, size_restore, pty);
}

/* Returns false if the journal had to be dropped. */
static bool screen_restore(Pty *pty)
{
    Memory *memory = pty->memory;
    const Journal *journal = journal_current(memory);
    int cols = (int)journal->cols;
    int rows = (int)journal->rows;
    pty->screen = screen_new(cols, rows, &HANDLERS, pty);

    bool is_sound = memory->unfinished_replays++ < REPLAYS_MAX;
    if (is_sound) {
        screen_feed(pty->screen, journal_bytes(memory),
                    journal->snapshot_bytes + journal->output_bytes);
        output_parse(pty, journal_uncommitted(memory));
        if (journal_is_loose(memory))
            screen_save(pty);
    } else {
        journal_commit(memory, journal_uncommitted(memory));
        journal_restart(memory, cols, rows, "", 0);
    }
    memory->unfinished_replays = 0;
    return is_sound;
}

Pty *pty_adopt(const char *id, int master, int memory_fd, GError **error)
{
    struct winsize size = { 0 };
    ioctl(master, TIOCGWINSZ, &size);
    bool was_lost = false;
    Memory *memory = memory_open(memory_fd, CLAMP(size.ws_col, COLS_MIN, COLS_MAX),
                                 CLAMP(size.ws_row, ROWS_MIN, ROWS_MAX), &was_lost, error);
    if (!memory) {
        close(master);
        return NULL;
    }

    Pty *pty = g_new0(Pty, 1);
    g_strlcpy(pty->id, id, sizeof pty->id);
    pty->master = (PollerWatch){ .fd = master, .ready = on_master_ready, .data = pty };
    pty->memory = memory;
    pty->observers.pty_id = pty->id;
    if (!by_id)
        by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(by_id, pty->id, pty);

    if (!screen_restore(pty) || was_lost) {
        g_warning("Could not restore the screen of terminal %s; its program will redraw", id);
        redraw_request(pty);
    } else if (journal_offset(memory) > 0) {
        /* The last engine may have died halfway through a resize. */
        size_restore(pty);
    }
    viewers_restore(pty);
    poller_watch(&pty->master, input_length(memory) > 0);
    return pty;
}

void pty_end(Pty *pty)
{
    gsize total = 0;
    for (gsize count; total < DRAIN_BYTES_MAX && (count = output_read(pty)) > 0;)
        total += count;
    poller_unwatch(&pty->master);
    input_discard(pty->memory);
    pty->has_ended = true;
    if (total > 0)
        output_announce(pty);
    frames_send(pty);
}

void pty_forget(Pty *pty)
{
    g_hash_table_remove(by_id, pty->id);
    while (pty->viewers)
        viewer_close(pty->viewers->data, "ended");
    observers_clear(&pty->observers);
    g_clear_handle_id(&pty->pace.timer, g_source_remove);
    g_clear_handle_id(&pty->tidy_timer, g_source_remove);
    g_clear_handle_id(&pty->redraw_timer, g_source_remove);
    poller_unwatch(&pty->master);
    close(pty->master.fd);
    screen_free(pty->screen);
    memory_close(pty->memory);
    g_free(pty);
}
