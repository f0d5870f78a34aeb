/*
 * The inside of a Screen.
 *
 * parser.c reads the bytes, and print.c, controls.c and osc.c act on them. Viewers draw the same
 * bytes with xterm.js, so where terminals disagree the model does what xterm.js does. It keeps
 * only states that snapshot.c can reach again with escape sequences.
 */
#pragma once

#include "grid.h"
#include "parser.h"
#include "pool.h"
#include "scrollback.h"

#define CHARSET_SLOTS 4

typedef struct {
    bool insert, newline;
    bool cursor_keys, keypad, bracketed_paste, focus;
    bool origin, wrap, reverse_wrap;
    bool cursor_visible, cursor_blink, synchronized;
    int mouse_tracking, mouse_encoding; /* the number of the mode that is set, or 0 */
    int cursor_style;                   /* the parameter of DECSCUSR */
} Modes;

struct Screen {
    int cols, rows;
    Grid *grid; /* the one shown */
    Style pen;
    /* Of the character just printed, which a mark joins and REP repeats. 0 after any control. */
    int last_width;
    Modes modes;
    Charset charsets[CHARSET_SLOTS];
    int charset_slot;
    Parser parser;
    Grid normal, alternate;
    Scrollback scrollback;
    Pool pool;
    guint32 *palette; /* NULL until the program sets or resets a colour */
    char *title;
    ScreenHandlers handlers;
    void *data;
};

static inline guint32 model_background(const Screen *screen)
{
    return style_background(&screen->pen);
}

/* RIS, and the state of a new screen. */
void model_reset(Screen *screen);
/* DECSTR. */
void model_soft_reset(Screen *screen);
/* The pool's id for a text, which must go into a cell or the pen before the next call. */
guint16 model_intern(Screen *screen, const char *text);
void model_reply(Screen *screen, const char *format, ...) G_GNUC_PRINTF(2, 3);
