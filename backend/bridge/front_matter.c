#include "backend/bridge/front_matter.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEAD_BYTES_MAX (16 * 1024)
#define VALUE_CHARS_MAX 300
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static char *head_read(const char *path)
{
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return NULL;
    char head[HEAD_BYTES_MAX];
    struct stat status;
    bool is_file = fstat(fd, &status) == 0 && S_ISREG(status.st_mode);
    ssize_t count = is_file ? read(fd, head, sizeof head) : -1;
    close(fd);
    return count < 0 ? NULL : g_utf8_make_valid(head, count);
}

static void quotes_remove(GString *value)
{
    char quote = value->str[0];
    if (value->len < 2 || (quote != '"' && quote != '\'') || value->str[value->len - 1] != quote)
        return;
    g_string_erase(g_string_truncate(value, value->len - 1), 0, 1);
    if (quote == '"')
        g_string_replace(value, "\\n", " ", 0);
    g_string_replace(value, quote == '"' ? "\\\"" : "''", (char[]){ quote, '\0' }, 0);
}

static void value_set(json_t *values, const char *key, const char *text)
{
    g_autofree char *cut = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), VALUE_CHARS_MAX));
    if (*cut)
        field_set_str(values, key, cut);
}

/* Reads "key: value" and the indented lines that continue it. Returns the line after them. */
static char **entry_read(json_t *values, char **line)
{
    g_auto(GStrv) pair = g_strsplit(*line, ":", 2);
    bool is_entry = pair[0] && pair[1];
    const char *first = is_entry ? g_strstrip(pair[1]) : "";
    bool opens_block = (*first == '|' || *first == '>') && !first[1 + strspn(first + 1, "+-12345")];
    g_autoptr(GString) value = g_string_new(opens_block ? "" : first);
    for (line++; *line && (**line == '\0' || g_ascii_isspace(**line)); line++) {
        if (*g_strchug(*line))
            g_string_append_printf(value, "%s%s", value->len ? " " : "", *line);
    }
    if (!opens_block)
        quotes_remove(value);
    if (is_entry)
        value_set(values, g_strchomp(pair[0]), value->str);
    return line;
}

json_t *front_matter_read(const char *path)
{
    g_autofree char *text = head_read(path);
    if (!text)
        return NULL;
    gsize skipped = g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    g_auto(GStrv) lines = g_strsplit(text + skipped, "\n", -1);
    for (char **line = lines; *line; line++)
        g_strchomp(*line);

    json_t *values = json_object();
    char **line = lines;
    if (g_strcmp0(*line, "---") == 0) {
        for (line++; *line && strcmp(*line, "---") != 0;)
            line = entry_read(values, line);
        line += *line != NULL;
    }
    while (*line && **line == '\0')
        line++;
    if (*line)
        value_set(values, "", *line + strspn(*line, "# \t"));
    return values;
}
