/* Plays one scene in a shell, over any link, and prints milliseconds. */
#include "tests/bench/clients/link.h"

#include <string.h>

#define KEYS 300
#define KEY_PAUSE_US 2000
#define FLOOD_US G_USEC_PER_SEC
#define UNLIMITED 0
#define SLOW_BYTES_PER_US 1

static const Link *const LINKS[] = { &link_cterm, &link_ttyd, &link_pty };
static const Link *terminal;

static void read_at(GString *output, gsize bytes_per_us)
{
    gsize before = output->len;
    terminal->read(output);
    if (bytes_per_us != UNLIMITED)
        g_usleep((output->len - before) / bytes_per_us);
}

static void text_await(const char *text, gsize bytes_per_us)
{
    gsize length = strlen(text);
    g_autoptr(GString) output = g_string_new(NULL);
    while (!memmem(output->str, output->len, text, length)) {
        g_string_erase(output, 0, output->len - MIN(output->len, length));
        read_at(output, bytes_per_us);
    }
}

/* Quotes split each awaited word, so that the echo of its command does not count. */
static void scene_echo(G_GNUC_UNUSED const char *file)
{
    terminal->type("stty raw -echo; echo RA''W; exec cat\r");
    text_await("RAW", UNLIMITED);
    for (int index = 0; index < KEYS; index++) {
        if (terminal->settle)
            terminal->settle();
        g_usleep(KEY_PAUSE_US);
        char key[] = { (char)('a' + index % 26), '\0' };
        gint64 start = g_get_monotonic_time();
        terminal->type(key);
        text_await(key, UNLIMITED);
        figure_print(ms_since(start));
    }
}

static void scene_cat(const char *file)
{
    g_autofree char *command = g_strdup_printf("cat %s; echo FINI''SHED\r", file);
    gint64 start = g_get_monotonic_time();
    terminal->type(command);
    text_await("FINISHED", UNLIMITED);
    figure_print(ms_since(start));
}

static void scene_interrupt(const char *file)
{
    g_autofree char *command = g_strdup_printf(
        "sh -c 'trap \"echo STOP\"\"PED; exit\" INT; while cat %s; do :; done'\r", file);
    terminal->type(command);
    g_autoptr(GString) output = g_string_new(NULL);
    for (gint64 end = g_get_monotonic_time() + FLOOD_US; g_get_monotonic_time() < end;)
        read_at(output, SLOW_BYTES_PER_US);

    gint64 start = g_get_monotonic_time();
    terminal->type("\x03");
    text_await("STOPPED", SLOW_BYTES_PER_US);
    figure_print(ms_since(start));
}

static const struct {
    const char *name;
    void (*play)(const char *file);
} SCENES[] = { { "echo", scene_echo }, { "cat", scene_cat }, { "interrupt", scene_interrupt } };

int main(int argc, char **argv)
{
    require(argc >= 5, "SCENE FILE LINK ARGUMENT...");
    for (gsize index = 0; index < G_N_ELEMENTS(LINKS); index++) {
        if (strcmp(LINKS[index]->name, argv[3]) == 0)
            terminal = LINKS[index];
    }
    require(terminal, "a known link");
    terminal->open(argv + 4);
    text_await("$", UNLIMITED);

    for (gsize index = 0; index < G_N_ELEMENTS(SCENES); index++) {
        if (strcmp(SCENES[index].name, argv[1]) == 0)
            SCENES[index].play(argv[2]);
    }
    return 0;
}
