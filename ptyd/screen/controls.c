#include "controls.h"

#include "cursor.h"
#include "edit.h"
#include "modes.h"
#include "print.h"
#include "queries.h"
#include "sgr.h"

#define SEQUENCE(prefix, intermediate, final) ((prefix) << 16 | (intermediate) << 8 | (final))
#define CURSOR_STYLE_MAX 6

enum {
    SHIFT_OUT = 0x0e,
    SHIFT_IN = 0x0f,
    C1_IND = 0x84,
    C1_NEL = 0x85,
    C1_HTS = 0x88,
};

static void set_tab(Screen *screen, bool stop)
{
    if (screen->grid->col < screen->cols)
        screen->grid->tabs[screen->grid->col] = stop;
}

static void clear_tabs(Screen *screen, int which)
{
    if (which == 0)
        set_tab(screen, false);
    else if (which == 3)
        memset(screen->grid->tabs, 0, sizeof(screen->grid->tabs));
}

void control_character(Screen *screen, gunichar code)
{
    screen->last_width = 0;
    switch (code) {
    case '\b':
        return cursor_backspace(screen);
    case '\t':
        return cursor_tab(screen, 1);
    case '\n':
    case '\v':
    case '\f':
        return cursor_line_feed(screen);
    case '\r':
        screen->grid->col = 0;
        return;
    case SHIFT_OUT:
    case SHIFT_IN:
        screen->charset_slot = code == SHIFT_OUT;
        return;
    case C1_NEL:
        screen->grid->col = 0;
        return cursor_index(screen);
    case C1_IND:
        return cursor_index(screen);
    case C1_HTS:
        return set_tab(screen, true);
    }
}

static void select_charset(Screen *screen, char intermediate, char final)
{
    if (intermediate == '%' && (final == '@' || final == 'G')) {
        screen->charset_slot = 0;
        screen->charsets[0] = CHARSET_ASCII;
    } else if (strchr("()*+-.", intermediate)) {
        int slot = intermediate <= '+' ? intermediate - '(' : intermediate - ',';
        bool known = final == CHARSET_LINES || final == CHARSET_BRITISH;
        screen->charsets[slot] = known ? (Charset) final : CHARSET_ASCII;
    }
}

void control_escape(Screen *screen, char intermediate, char final)
{
    screen->last_width = 0;
    if (intermediate)
        return select_charset(screen, intermediate, final);

    switch (final) {
    case '7':
        return cursor_save(screen);
    case '8':
        return cursor_restore(screen);
    case 'D':
        return control_character(screen, C1_IND);
    case 'E':
        return control_character(screen, C1_NEL);
    case 'H':
        return control_character(screen, C1_HTS);
    case 'M':
        return cursor_reverse_index(screen);
    case 'c':
        return model_reset(screen);
    case '=':
    case '>':
        screen->modes.keypad = final == '=';
        return;
    case '~':
        screen->charset_slot = 1;
        return;
    case 'n':
    case '}':
        screen->charset_slot = 2;
        return;
    case 'o':
    case '|':
        screen->charset_slot = 3;
        return;
    }
}

static void set_region(Screen *screen, const Params *params)
{
    int top = params_amount(params, 0);
    int bottom = params->count > 1 ? params->values[1] : 0;
    if (bottom == 0 || bottom > screen->rows)
        bottom = screen->rows;
    if (bottom <= top)
        return;
    screen->grid->top = top - 1;
    screen->grid->bottom = bottom - 1;
    cursor_set(screen, 0, 0);
}

static void run_sequence(Screen *screen, int sequence, const Params *params)
{
    int first = params->values[0];
    int amount = params_amount(params, 0);

    switch (sequence) {
    case 'm':
        return sgr_apply(screen, params);

    case 'A':
        return cursor_up(screen, amount);
    case 'B':
        return cursor_down(screen, amount);
    case 'C':
    case 'a':
        return cursor_move(screen, amount, 0);
    case 'D':
        return cursor_move(screen, -amount, 0);
    case 'E':
        screen->grid->col = 0;
        return cursor_down(screen, amount);
    case 'F':
        screen->grid->col = 0;
        return cursor_up(screen, amount);
    case 'G':
    case '`':
        return cursor_set(screen, amount - 1, screen->grid->row);
    case 'H':
    case 'f':
        return cursor_set(screen, params_amount(params, 1) - 1, amount - 1);
    case 'I':
        return cursor_tab(screen, amount);
    case 'Z':
        return cursor_tab(screen, -amount);
    case 'd':
        return cursor_set(screen, screen->grid->col, amount - 1);
    case 'e':
        return cursor_move(screen, 0, amount);
    case 's':
        return cursor_save(screen);
    case 'u':
        return cursor_restore(screen);

    case '@':
        return edit_insert_cells(screen, amount);
    case 'J':
    case SEQUENCE('?', 0, 'J'):
        return edit_erase_display(screen, first);
    case 'K':
    case SEQUENCE('?', 0, 'K'):
        return edit_erase_line(screen, first);
    case 'L':
        return edit_insert_rows(screen, amount);
    case 'M':
        return edit_delete_rows(screen, amount);
    case 'P':
        return edit_delete_cells(screen, amount);
    case 'S':
        return edit_scroll_up(screen, amount);
    case 'T':
        return edit_scroll_down(screen, amount);
    case 'X':
        return edit_erase_cells(screen, amount);
    case 'b':
        return print_again(screen, amount);

    case 'g':
        return clear_tabs(screen, first);
    case 'r':
        return set_region(screen, params);
    case 'h':
    case 'l':
        return modes_set(screen, params, sequence == 'h');
    case SEQUENCE('?', 0, 'h'):
        return modes_set_private(screen, params, true);
    case SEQUENCE('?', 0, 'l'):
        return modes_set_private(screen, params, false);
    case SEQUENCE(0, '!', 'p'):
        return model_soft_reset(screen);
    case SEQUENCE(0, ' ', 'q'):
        if (first <= CURSOR_STYLE_MAX)
            screen->modes.cursor_style = first;
        return;

    case 'c':
        return query_attributes(screen, first);
    case SEQUENCE('>', 0, 'c'):
        return query_version(screen, first);
    case 'n':
    case SEQUENCE('?', 0, 'n'):
        return query_status(screen, first, sequence != 'n');
    case SEQUENCE(0, '$', 'p'):
        return query_mode(screen, first);
    case SEQUENCE('?', '$', 'p'):
        return query_private_mode(screen, first);
    }
}

void control_sequence(Screen *screen, const Parser *sequence)
{
    run_sequence(screen, SEQUENCE(sequence->prefix, sequence->intermediate, sequence->final),
                 &sequence->params);
    screen->last_width = 0;
}
