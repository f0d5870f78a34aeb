#include "ptyd/engine/snapshot.h"

/* A line may take one byte or tens of thousands, so a sample says how many to ask for. */
#define SAMPLE_LINES 100

static gsize snapshot_retake(const Screen *screen, gsize lines, GString *out, gsize start)
{
    g_string_truncate(out, start);
    screen_snapshot(screen, (int)lines, out);
    return out->len - start;
}

void snapshot_within(const Screen *screen, gsize bytes_max, GString *out)
{
    gsize start = out->len;
    gsize bare = snapshot_retake(screen, 0, out, start);
    if (bare >= bytes_max)
        return;
    gsize room = bytes_max - bare;
    gsize lines = SAMPLE_LINES;
    gsize size = snapshot_retake(screen, lines, out, start);
    if (size > bare && size < bytes_max) {
        lines = MIN(lines * room / (size - bare), SCREEN_SCROLLBACK_LINES);
        size = snapshot_retake(screen, lines, out, start);
    }
    /* Each round aims further below the limit, as the count may be above what the screen has. */
    for (gsize percent = 90; size > bytes_max; percent /= 2) {
        lines = lines * room / (size - bare) * percent / 100;
        size = snapshot_retake(screen, lines, out, start);
    }
}
