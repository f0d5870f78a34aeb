#include "ptyd/engine/snapshot.h"

/* A line may take one byte or tens of thousands, so a sample says how many to ask for. */
#define SAMPLE_LINES 100
#define TRIES_MAX 16

typedef struct {
    gsize lines, bytes;
} Size;

static Size snapshot_retake(const Screen *screen, gsize lines, GString *out, gsize start)
{
    g_string_truncate(out, start);
    screen_snapshot(screen, (int)lines, out);
    return (Size){ lines, out->len - start };
}

/* As many lines as fill seven eighths of the room, if they are like those that fit. */
static gsize lines_guess(Size bare, Size fits, gsize bytes_max)
{
    gsize room = bytes_max - bare.bytes;
    gsize lines = fits.lines * room / MAX(fits.bytes - bare.bytes, 1) * 7 / 8;
    return MIN(MAX(lines, fits.lines + fits.lines / 4), SCREEN_SCROLLBACK_LINES);
}

void snapshot_within(const Screen *screen, gsize bytes_max, GString *out)
{
    gsize start = out->len;
    Size bare = snapshot_retake(screen, 0, out, start);
    Size fits = bare;
    gsize too_many = 0;
    gsize lines = SAMPLE_LINES;
    for (int tries = 0; tries < TRIES_MAX && lines > fits.lines; tries++) {
        if (fits.bytes > bytes_max * 3 / 4)
            break;
        Size size = snapshot_retake(screen, lines, out, start);
        if (size.bytes == fits.bytes)
            return; /* the screen has no more */
        if (size.bytes <= bytes_max)
            fits = size;
        else
            too_many = lines;
        lines = too_many ? (fits.lines + too_many) / 2 : lines_guess(bare, fits, bytes_max);
    }
    if (out->len - start > fits.bytes)
        snapshot_retake(screen, fits.lines, out, start);
}
