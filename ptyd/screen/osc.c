#include "osc.h"

#include "palette.h"

#define NUMBER_DIGITS_MAX 9
#define TITLE_CHARS_MAX 1024
#define LINK_BYTES_MAX 8192

enum {
    OSC_TITLE_AND_ICON = 0,
    OSC_ICON = 1,
    OSC_TITLE = 2,
    OSC_LINK = 8,
};

static void set_title(Screen *screen, const char *text)
{
    g_free(screen->title);
    screen->title = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), TITLE_CHARS_MAX));
    if (screen->handlers.title)
        screen->handlers.title(screen->title, screen->data);
}

/* `text` is "parameters;address", and no address ends the link. */
static void set_link(Screen *screen, const char *text)
{
    const char *separator = strchr(text, ';');
    if (!separator)
        return;
    bool opens = separator[1] && strlen(text) <= LINK_BYTES_MAX;
    screen->pen.link = opens ? model_intern(screen, text) : 0;
}

void osc_run(Screen *screen, const char *command)
{
    gsize digits = strspn(command, "0123456789");
    const char *text = command + digits;
    if (digits == 0 || digits > NUMBER_DIGITS_MAX || (*text && *text != ';'))
        return;
    if (*text)
        text++;

    int number = (int)g_ascii_strtoll(command, NULL, 10);
    if (number == OSC_TITLE_AND_ICON || number == OSC_TITLE)
        set_title(screen, text);
    else if (number == OSC_LINK)
        set_link(screen, text);
    else if (number != OSC_ICON && !palette_run(screen, number, text) && screen->handlers.signal)
        screen->handlers.signal(number, text, screen->data);
}
