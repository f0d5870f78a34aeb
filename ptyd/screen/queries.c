#include "queries.h"

#include "modes.h"

enum {
    STATUS_HEALTH = 5,
    STATUS_CURSOR = 6,
};

void query_attributes(Screen *screen, int request)
{
    if (request == 0)
        model_reply(screen, "\033[?1;2c");
}

void query_version(Screen *screen, int request)
{
    if (request == 0)
        model_reply(screen, "\033[>0;276;0c");
}

void query_status(Screen *screen, int request, bool is_private)
{
    if (request == STATUS_HEALTH && !is_private)
        model_reply(screen, "\033[0n");
    else if (request == STATUS_CURSOR)
        model_reply(screen, "\033[%s%d;%dR", is_private ? "?" : "", screen->grid->row + 1,
                    screen->grid->col + 1);
}

void query_mode(Screen *screen, int number)
{
    model_reply(screen, "\033[%d;%d$y", number, modes_status(screen, number));
}

void query_private_mode(Screen *screen, int number)
{
    model_reply(screen, "\033[?%d;%d$y", number, modes_private_status(screen, number));
}

void query_setting(Screen *screen, const char *name)
{
    const Grid *grid = screen->grid;
    if (g_str_equal(name, "r"))
        model_reply(screen, "\033P1$r%d;%dr\033\\", grid->top + 1, grid->bottom + 1);
    else if (g_str_equal(name, " q"))
        model_reply(screen, "\033P1$r%d q\033\\", screen->modes.cursor_blink ? 1 : 2);
    else if (g_str_equal(name, "m") || g_str_equal(name, "\"q"))
        model_reply(screen, "\033P1$r0%s\033\\", name);
    else if (g_str_equal(name, "\"p"))
        model_reply(screen, "\033P1$r61;1\"p\033\\");
    else
        model_reply(screen, "\033P0$r\033\\");
}
