#include "ptyd/engine/frames.h"

#include "ptyd/engine/snapshot.h"

#define WINDOW_BYTES (64 * 1024)
/* Counts against the window beside a frame's data, which bounds the number of frames. */
#define FRAME_COST 128
#define CATCH_UP_BYTES (16 * 1024)
#define SNAPSHOT_BYTES (1024 * 1024)
#define SNAPSHOT_INTERVAL (30 * G_TIME_SPAN_MILLISECOND)
/* Whatever its viewers ask, a terminal's snapshots take one part in this many of the time. */
#define SNAPSHOT_SHARE 4
#define RETRY_DELAY (250 * G_TIME_SPAN_MILLISECOND)

/* In a burst, output is sent when this much time has passed or this much has gathered. */
#define GATHER_TIME (8 * G_TIME_SPAN_MILLISECOND)
#define GATHER_BYTES (WINDOW_BYTES / 4)
/* A key's echo may come in pieces: the kernel's, and then the program's. */
#define EAGER_READS 3

/* A terminal is quiet while it writes less than this much in this time. */
#define QUIET_BYTES 1024
#define QUIET_TIME (300 * G_TIME_SPAN_MILLISECOND)

/* One pass over a terminal's viewers, who share its snapshots. */
typedef struct {
    gint64 now;
    GString *catch_up, *whole;
} Round;

static Bus *frames_bus;

void frames_init(Bus *bus)
{
    frames_bus = bus;
}

static gboolean on_timer(void *data)
{
    Pty *pty = data;
    pty->pace.timer = 0;
    frames_send(pty);
    return G_SOURCE_REMOVE;
}

static void send_again_at(Pty *pty, gint64 time)
{
    Pace *pace = &pty->pace;
    if (pace->timer && pace->timer_at <= time)
        return;
    g_clear_handle_id(&pace->timer, g_source_remove);
    gint64 delay = MAX(time - g_get_monotonic_time(), 0);
    pace->timer = g_timeout_add(delay / G_TIME_SPAN_MILLISECOND + 1, on_timer, pty);
    pace->timer_at = time;
}

/* Written by hand, since every value is a number, a UUID or base64. */
static GString *frame_begin(const Viewer *viewer, const char *type)
{
    GString *frame = g_string_new(NULL);
    g_string_printf(frame, "{\"type\":\"%s\",\"viewer\":\"%s\",\"frame\":%ld", type,
                    viewer->seat->viewer, viewer->seat->last_frame + 1);
    return frame;
}

static void frame_add_data(GString *frame, guint64 offset, const char *bytes, gsize length)
{
    g_autofree char *data = g_base64_encode((const guchar *)bytes, length);
    g_string_append_printf(frame, ",\"offset\":%lu,\"data\":\"", offset);
    g_string_append(frame, data);
    g_string_append_c(frame, '"');
}

/* A frame that is not taken keeps its number, and what it held is sent again later. */
static bool frame_publish(Viewer *viewer, GString *frame, gsize data_bytes)
{
    g_string_append_c(frame, '}');
    Seat *seat = viewer->seat;
    /* Counted first: after a crash a viewer can see a gap, but not a number used twice. */
    seat->last_frame++;
    if (!frames_bus || !bus_publish(frames_bus, seat->topic, frame->str, frame->len)) {
        seat->last_frame--;
        viewer->next_snapshot_at = g_get_monotonic_time() + RETRY_DELAY;
        send_again_at(viewer->pty, viewer->next_snapshot_at);
        return false;
    }
    g_queue_push_tail(&viewer->unacked, GSIZE_TO_POINTER(data_bytes + FRAME_COST));
    viewer->unacked_cost += data_bytes + FRAME_COST;
    return true;
}

static bool output_send(Viewer *viewer, gsize length)
{
    if (length == 0)
        return true;
    g_autoptr(GString) frame = frame_begin(viewer, "output");
    const char *bytes = journal_output_from(viewer->pty->memory, viewer->offset);
    frame_add_data(frame, viewer->offset, bytes, length);
    if (!frame_publish(viewer, frame, length))
        return false;
    viewer->offset += length;
    return true;
}

static bool snapshot_send(Viewer *viewer, Round *round, bool is_whole)
{
    const Pty *pty = viewer->pty;
    GString **snapshot = is_whole ? &round->whole : &round->catch_up;
    if (!*snapshot) {
        *snapshot = g_string_new(NULL);
        snapshot_within(pty->screen, is_whole ? SNAPSHOT_BYTES : CATCH_UP_BYTES, *snapshot);
    }
    ScreenState state = screen_state(pty->screen);
    guint64 offset = journal_offset(pty->memory);
    g_autoptr(GString) frame = frame_begin(viewer, "snapshot");
    g_string_append_printf(frame, ",\"cols\":%d,\"rows\":%d", state.cols, state.rows);
    frame_add_data(frame, offset, (*snapshot)->str, (*snapshot)->len);
    if (!frame_publish(viewer, frame, (*snapshot)->len))
        return false;

    viewer->need = NEEDS_OUTPUT;
    viewer->offset = offset;
    viewer->lacks_scrollback = !is_whole;
    viewer->next_snapshot_at = round->now + SNAPSHOT_INTERVAL;
    return true;
}

void frames_close(Viewer *viewer, const char *reason)
{
    if (viewer->is_closed)
        return;
    g_autoptr(GString) frame = frame_begin(viewer, "closed");
    g_string_append_printf(frame, ",\"reason\":\"%s\"", reason);
    viewer->is_closed = frame_publish(viewer, frame, 0);
}

/* Nothing follows, so the window does not matter. */
static void last_frames_send(Viewer *viewer, Round *round, gsize lag)
{
    bool is_complete = viewer->need == NEEDS_OUTPUT ? output_send(viewer, lag)
                                                    : snapshot_send(viewer, round, true);
    if (is_complete)
        frames_close(viewer, "ended");
}

static void viewer_serve(Viewer *viewer, Round *round)
{
    Pty *pty = viewer->pty;
    bool is_quiet = pty->has_ended || round->now >= pty->pace.busy_until;
    gsize lag = journal_offset(pty->memory) - viewer->offset;
    if (lag > WINDOW_BYTES || !journal_output_from(pty->memory, viewer->offset)
        || (viewer->lacks_scrollback && is_quiet))
        viewer->need = MAX(viewer->need, NEEDS_CATCH_UP);

    if (pty->has_ended) {
        last_frames_send(viewer, round, lag);
    } else if (viewer->need == NEEDS_OUTPUT) {
        if (viewer->unacked_cost < WINDOW_BYTES)
            output_send(viewer, MIN(lag, WINDOW_BYTES - viewer->unacked_cost));
    } else if (viewer->unacked_cost < WINDOW_BYTES / 2) {
        gint64 due = MAX(viewer->next_snapshot_at, pty->pace.rested_at);
        if (round->now >= due)
            snapshot_send(viewer, round, is_quiet || viewer->need == NEEDS_EVERYTHING);
        else
            send_again_at(pty, due);
    }
    if (viewer->lacks_scrollback && !is_quiet)
        send_again_at(pty, pty->pace.busy_until);
}

static void round_clear(Round *round)
{
    if (round->catch_up)
        g_string_free(round->catch_up, true);
    if (round->whole)
        g_string_free(round->whole, true);
}

void frames_send(Pty *pty)
{
    if (!pty->viewers || !frames_bus || !bus_is_ready(frames_bus))
        return;
    Round round = { .now = g_get_monotonic_time() };
    for (GList *link = pty->viewers; link; link = link->next) {
        Viewer *viewer = link->data;
        if (!viewer->is_closed)
            viewer_serve(viewer, &round);
    }
    if (round.whole || round.catch_up)
        pty->pace.rested_at = round.now + (g_get_monotonic_time() - round.now) * SNAPSHOT_SHARE;
    round_clear(&round);
    guint64 offset = journal_offset(pty->memory);
    if (pty->pace.sent_offset != offset)
        pty->pace.sent_at = round.now;
    pty->pace.sent_offset = offset;
}

static void pace_measure(Pace *pace, guint64 offset, gint64 now)
{
    if (offset - pace->measured_offset > QUIET_BYTES)
        pace->busy_until = now + QUIET_TIME;
    if (now - pace->measured_since > QUIET_TIME) {
        pace->measured_since = now;
        pace->measured_offset = offset;
    }
}

void frames_note_output(Pty *pty)
{
    Pace *pace = &pty->pace;
    gint64 now = g_get_monotonic_time();
    guint64 offset = journal_offset(pty->memory);
    pace_measure(pace, offset, now);
    if (!pty->viewers)
        return;

    bool is_due = pace->eager_reads > 0 || now - pace->sent_at >= GATHER_TIME
                  || offset - pace->sent_offset >= GATHER_BYTES;
    if (pace->eager_reads > 0)
        pace->eager_reads--;
    if (is_due)
        frames_send(pty);
    else
        send_again_at(pty, pace->sent_at + GATHER_TIME);
}

void frames_note_input(Pty *pty)
{
    pty->pace.eager_reads = EAGER_READS;
}

void frames_note_resize(Pty *pty)
{
    for (GList *link = pty->viewers; link; link = link->next) {
        Viewer *viewer = link->data;
        viewer->need =
            MAX(viewer->need, viewer->lacks_scrollback ? NEEDS_CATCH_UP : NEEDS_EVERYTHING);
    }
    frames_send(pty);
}

void frames_start_over(Viewer *viewer)
{
    g_queue_clear(&viewer->unacked);
    viewer->unacked_cost = 0;
    viewer->need = NEEDS_EVERYTHING;
    viewer->is_closed = false;
    viewer->next_snapshot_at =
        MIN(viewer->next_snapshot_at, g_get_monotonic_time() + SNAPSHOT_INTERVAL);
}

void frames_note_link(Pty *pty)
{
    /* Most viewers ask for their own snapshot when they hear of the link, and one is enough. */
    gint64 later = g_get_monotonic_time() + RETRY_DELAY;
    for (GList *link = pty->viewers; link; link = link->next) {
        Viewer *viewer = link->data;
        if (!viewer->is_closed)
            frames_start_over(viewer);
        viewer->next_snapshot_at = later;
        send_again_at(pty, later);
    }
}

void frames_acknowledge(Viewer *viewer, gint64 frame)
{
    gint64 still_unacked = MAX(viewer->seat->last_frame - frame, 0);
    while (viewer->unacked.length > still_unacked)
        viewer->unacked_cost -= GPOINTER_TO_SIZE(g_queue_pop_head(&viewer->unacked));
    frames_send(viewer->pty);
}
