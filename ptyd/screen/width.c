#include "width.h"

#include <string.h>

/* The first two planes hold nearly all text and emoji, so they are looked up directly. */
#define DIRECT_END 0x20000

typedef struct {
    gunichar first, last;
    guint8 width;
} Range;

static const Range ranges[] = {
#include "width_ranges.inc"
};

static guint8 direct[DIRECT_END];

static void *fill_direct(G_GNUC_UNUSED void *unused)
{
    memset(direct, 1, sizeof(direct));
    for (gsize i = 0; i < G_N_ELEMENTS(ranges) && ranges[i].last < DIRECT_END; i++)
        memset(direct + ranges[i].first, ranges[i].width, ranges[i].last - ranges[i].first + 1);
    return NULL;
}

int width_of(gunichar code)
{
    static GOnce filled = G_ONCE_INIT;
    if (code < DIRECT_END) {
        g_once(&filled, fill_direct, NULL);
        return direct[code];
    }
    for (const Range *range = ranges + G_N_ELEMENTS(ranges) - 1; range->last >= code; range--) {
        if (range->first <= code)
            return range->width;
    }
    return 1;
}
