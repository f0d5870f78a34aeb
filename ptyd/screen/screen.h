/* What a terminal shows, kept by parsing the program's output. It does no I/O. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SCREEN_SCROLLBACK_LINES 10000

typedef struct Screen Screen;

/* Each runs inside screen_feed(), and may be NULL. */
typedef struct {
    /* The answer to a query such as CSI c, to be written to the program. */
    void (*reply)(const char *bytes, gsize length, void *data);
    void (*title)(const char *title, void *data);
    /* An OSC that the screen does not use itself, such as 7, 9, 133 or 777. Valid UTF-8. */
    void (*signal)(int number, const char *text, void *data);
} ScreenHandlers;

typedef struct {
    int cols, rows;
    int cursor_col, cursor_row; /* from 0 */
    bool cursor_visible;
    bool alternate;
    bool bracketed_paste;
} ScreenState;

Screen *screen_new(int cols, int rows, const ScreenHandlers *handlers, void *data);
void screen_free(Screen *screen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Screen, screen_free)

/* Any bytes, cut anywhere. */
void screen_feed(Screen *screen, const char *bytes, gsize length);
void screen_resize(Screen *screen, int cols, int rows);

ScreenState screen_state(const Screen *screen);
const char *screen_title(const Screen *screen);

/* A visible row as UTF-8 without trailing blanks. */
void screen_row_text(const Screen *screen, int row, GString *out);

/* The cursor's row without a hint, which is what follows the cursor if it is all dim or coloured.
 */
void screen_typed_text(const Screen *screen, GString *out);

/*
 * Appends the bytes that bring a fresh terminal of this size to this state: both buffers, at most
 * `scrollback_lines` of history, cursor, pen, modes, and a sequence that is only half read. The
 * program's later output may follow them directly. They hold no query.
 */
void screen_snapshot(const Screen *screen, int scrollback_lines, GString *out);
