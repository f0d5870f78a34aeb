/* Turning a prompt into keys that put exactly that text into the CLI's box. */
#include "backend/conductor/agents/claude/claude.h"

#include <string.h>

#define PASTE_START "\033[200~"
#define PASTE_END "\033[201~"
/* A longer paste, or one of three lines, reaches the model wrapped in a tag. */
#define PASTE_BYTES_MAX 500
#define GUEST_LEAD "From a guest of this session:\n"

static const char *const EXIT_WORDS[] = { "exit", "quit", ":q", ":q!", ":wq", ":wq!", NULL };
static const char *const IMAGE_ENDINGS[] = { "png", "jpg", "jpeg", "gif", "webp", "bmp" };

static void attachments_append(GString *out, const json_t *attachments)
{
    size_t index;
    json_t *attachment;
    json_array_foreach(attachments, index, attachment) {
        if (out->len > 0)
            g_string_append(out, index == 0 ? "\n\n" : "\n");
        g_string_append_printf(out, "@\"%s%s\"", field_str(attachment, "path"),
                               field_bool(attachment, "folder") ? "/" : "");
    }
}

char *claude_prompt_prepare(const char *text, const json_t *attachments, bool plain)
{
    /* The lead keeps a first "/" or "!" from being first. */
    GString *out = g_string_new(plain ? GUEST_LEAD : "");
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '\r' && at[1] != '\n')
            character = '\n';
        if (g_unichar_iscntrl(character) && character != '\n' && character != '\t')
            continue;
        if (plain && character == '@' && !g_ascii_isalnum(out->str[out->len - 1]))
            g_string_append_c(out, '\\');
        g_string_append_unichar(out, character);
    }
    g_string_truncate(out, strlen(g_strchomp(out->str)));
    attachments_append(out, attachments);
    return g_string_free(out, false);
}

bool claude_prompt_is_command(const char *text)
{
    const char *start = text + strspn(text, " \t\n");
    return text[0] == '!' || start[0] == '/' || g_strv_contains(EXIT_WORDS, start);
}

/* The CLI swaps a pasted image path for the image, and drops a final "[I" or "[O". */
static bool paste_must_end(const char *at)
{
    if (*at == '[')
        return at[1] == 'I' || at[1] == 'O';
    for (gsize index = 0; *at == '.' && index < G_N_ELEMENTS(IMAGE_ENDINGS); index++) {
        if (g_ascii_strncasecmp(at + 1, IMAGE_ENDINGS[index], strlen(IMAGE_ENDINGS[index])) == 0)
            return true;
    }
    return *at == '\n';
}

char *claude_prompt_keys(const char *text)
{
    GString *keys = g_string_new(PASTE_START);
    const char *start = text;
    for (const char *at = text; *at;) {
        const char *next = g_utf8_next_char(at);
        g_string_append_len(keys, at, next - at);
        if (paste_must_end(at) || next - start >= PASTE_BYTES_MAX) {
            g_string_append(keys, PASTE_END PASTE_START);
            start = next;
        }
        at = next;
    }
    /* The space closes any list of suggestions, and keeps a final backslash from taking Enter. */
    g_string_append(keys, " " PASTE_END);
    return g_string_free(keys, false);
}
