/*
 * Stands in for `claude`, since a hundred real ones would measure only themselves. After a key it
 * plays the file REPLAY_SCRIPT, whose lines are "MILLISECONDS KIND TEXT" (see ../recording.ts).
 */
#include "tests/bench/clients/common.h"

#include <fcntl.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#define SESSION_OPTION "--session-id="

static const char *conversation;
static char *transcript_path, *report_path;

static void file_put(const char *path, int flags, const GString *text)
{
    int fd = open(path, O_WRONLY | O_CREAT | flags, 0600);
    text_write(fd, text->str, text->len);
    close(fd);
}

static void step_play(const char *kind, const char *template)
{
    g_autoptr(GString) text = g_string_new(template);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format_iso8601(now);
    g_string_replace(text, "@CONVERSATION@", conversation, 0);
    g_string_replace(text, "@TIME@", time, 0);

    if (strcmp(kind, "hook") == 0) {
        g_autofree char *stamp =
            g_strdup_printf("sent %ld by %d", g_get_monotonic_time(), getpid());
        g_string_replace(text, "STAMP", stamp, 0);
        hook_run((char *[]){ getenv("REPLAY_HOOK"), "event", NULL }, text->str);
    } else if (strcmp(kind, "record") == 0) {
        file_put(transcript_path, O_APPEND, g_string_append_c(text, '\n'));
    } else if (strcmp(kind, "report") == 0) {
        file_put(report_path, O_TRUNC, text);
    } else {
        gsize length = 0;
        g_base64_decode_inplace(text->str, &length);
        text_write(STDOUT_FILENO, text->str, length);
    }
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    for (char **arg = argv; *arg; arg++) {
        if (g_str_has_prefix(*arg, SESSION_OPTION))
            conversation = *arg + strlen(SESSION_OPTION);
    }
    require(conversation, SESSION_OPTION "ID");
    transcript_path = g_strdup_printf("%s/%s.jsonl", getenv("REPLAY_TRANSCRIPTS"), conversation);
    report_path = g_strdup_printf("%s/.claude/sessions/%d.json", g_get_home_dir(), getpid());
    g_auto(GStrv) script = file_lines(getenv("REPLAY_SCRIPT"));

    struct termios mode;
    tcgetattr(STDIN_FILENO, &mode);
    cfmakeraw(&mode);
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);

    /* Steps at time 0 are the CLI's start, and do not wait for the key. */
    gint64 start = 0;
    for (char **line = script; *line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", 3);
        gint64 due = g_ascii_strtoll(words[0], NULL, 10) * 1000;
        if (due > 0 && start == 0) {
            require(read(STDIN_FILENO, &(char){ 0 }, 1) == 1, "a key");
            start = g_get_monotonic_time();
        }
        gint64 wait = start + due - g_get_monotonic_time();
        if (wait > 0)
            g_usleep(wait);
        step_play(words[1], words[2]);
    }
    return pause();
}
