#include "scrollback.h"

#include "screen.h"

/* Reached only when nearly every cell has a colour of its own. */
#define SCROLLBACK_BYTES_MAX (16 * 1024 * 1024)
#define CAPACITY_MIN 64

static Line **slot(const Scrollback *scrollback, int index)
{
    int at = scrollback->first + index;
    return &scrollback->lines[at < scrollback->capacity ? at : at - scrollback->capacity];
}

Line *scrollback_line(const Scrollback *scrollback, int index)
{
    return *slot(scrollback, index);
}

static void drop_oldest(Scrollback *scrollback)
{
    Line *oldest = scrollback_line(scrollback, 0);
    scrollback->bytes -= oldest->size;
    g_free(oldest);
    scrollback->count--;
    if (++scrollback->first == scrollback->capacity)
        scrollback->first = 0;
}

static void grow(Scrollback *scrollback)
{
    int capacity = CLAMP(scrollback->capacity * 2, CAPACITY_MIN, SCREEN_SCROLLBACK_LINES);
    Line **lines = g_new0(Line *, capacity);
    for (int i = 0; i < scrollback->count; i++)
        lines[i] = scrollback_line(scrollback, i);
    g_free(scrollback->lines);
    scrollback->lines = lines;
    scrollback->capacity = capacity;
    scrollback->first = 0;
}

void scrollback_push(Scrollback *scrollback, Line *line)
{
    scrollback->bytes += line->size;
    while (scrollback->count == SCREEN_SCROLLBACK_LINES || scrollback->bytes > SCROLLBACK_BYTES_MAX)
        drop_oldest(scrollback);
    if (scrollback->count == scrollback->capacity)
        grow(scrollback);
    *slot(scrollback, scrollback->count++) = line;
}

void scrollback_drain(Scrollback *scrollback, GPtrArray *lines)
{
    for (int i = 0; i < scrollback->count; i++)
        g_ptr_array_add(lines, scrollback_line(scrollback, i));
    scrollback->count = 0;
    scrollback_clear(scrollback);
}

void scrollback_clear(Scrollback *scrollback)
{
    while (scrollback->count > 0)
        drop_oldest(scrollback);
    g_free(scrollback->lines);
    *scrollback = (Scrollback){ 0 };
}
