#include "ptyd/lib/plain_text.h"

#include <stdbool.h>
#include <string.h>

/* Returns the byte after the escape sequence that starts at `at`. */
static const char *sequence_skip(const char *at)
{
    if (*++at == ']') {
        at += strcspn(at, "\a\033\n");
        return at + (*at == '\a');
    }
    /* A control sequence has parameters; any other has only intermediate bytes. */
    char last_inner = *at == '[' ? '?' : '/';
    for (at += *at == '['; *at >= ' ' && *at <= last_inner;)
        at++;
    return at + (*at > ' ' && *at <= '~');
}

char *text_from_output(const char *bytes, gssize length)
{
    g_autofree char *valid = g_utf8_make_valid(length ? bytes : "", length);
    GString *text = g_string_sized_new(strlen(valid));
    gsize line_start = 0;
    bool is_rewriting = false;
    for (const char *at = valid; *at;) {
        if (*at == '\033') {
            at = sequence_skip(at);
            continue;
        }
        if (is_rewriting && *at != '\r' && *at != '\n')
            g_string_truncate(text, line_start);
        is_rewriting = *at == '\r';
        if (!is_rewriting)
            g_string_append_c(text, *at);
        if (*at++ == '\n')
            line_start = text->len;
    }
    return g_string_free(text, false);
}

/* One character at a time: normalising a whole text takes quadratic time in a run of marks. */
char *text_essence(const char *text)
{
    GString *essence = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
        gsize count =
            g_unichar_fully_decompose(g_utf8_get_char(at), false, parts, G_N_ELEMENTS(parts));
        for (gsize index = 0; index < count; index++) {
            if (g_unichar_isalnum(parts[index]))
                g_string_append_unichar(essence, parts[index]);
        }
    }
    return g_string_free(essence, false);
}
