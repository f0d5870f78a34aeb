/* Measures the screen model on a file of terminal output. */
#include <malloc.h>
#include <stdio.h>
#include <time.h>

#include "ptyd/screen/screen.h"

#define COLS 120
#define ROWS 40
#define READ_BYTES 4096 /* what a PTY hands over at once */

static double cpu_ms(void)
{
    return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

static gsize heap_bytes(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

int main(int argc, char **argv)
{
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (argc != 2 || !g_file_get_contents(argv[1], &bytes, &length, NULL)) {
        fputs("Usage: bench-screen READABLE-FILE\n", stderr);
        return 2;
    }

    gsize heap_before = heap_bytes();
    g_autoptr(Screen) screen = screen_new(COLS, ROWS, NULL, NULL);
    double start = cpu_ms();
    for (gsize at = 0; at < length; at += READ_BYTES)
        screen_feed(screen, bytes + at, MIN(READ_BYTES, length - at));
    double fed = cpu_ms();
    gsize heap = heap_bytes() - heap_before;

    g_autoptr(GString) snapshot = g_string_new(NULL);
    screen_snapshot(screen, SCREEN_SCROLLBACK_LINES, snapshot);
    double written = cpu_ms();
    screen_resize(screen, COLS / 2, ROWS);

    printf("{\"feedMs\": %f, \"snapshotMs\": %f, \"resizeMs\": %f, \"heapBytes\": %zu}\n",
           fed - start, written - fed, cpu_ms() - written, heap);
    return 0;
}
