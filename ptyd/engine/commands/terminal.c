/* Reading and driving a terminal without being its viewer. */
#include "ptyd/engine/commands/commands.h"
#include "ptyd/engine/input.h"
#include "ptyd/engine/pty.h"

static json_t *write_text(Call *call, GError **error)
{
    Pty *pty = pty_find(field_str(call->args, "pty"), error);
    if (!pty)
        return NULL;
    const char *once = field_str(call->args, "once");
    if (once && input_has_once(pty->memory, once))
        return json_object();

    const json_t *text = json_object_get(call->args, "text");
    if (!pty_check_live(pty, error)
        || !input_add(pty->memory, json_string_value(text), json_string_length(text), error))
        return NULL;
    if (once)
        input_note_once(pty->memory, once);
    pty_type_queued(pty);
    return json_object();
}

const Command command_write = {
    .name = "write",
    .args = FIELDS(FIELD_UUID("pty"), FIELD_KEYS("text", 0, KEYS_CHARS_MAX),
                   FIELD_TEXT("once", 1, ONCE_CHARS_MAX, .optional = true)),
    .run = write_text,
};

static json_t *screen(Call *call, GError **error)
{
    const Pty *pty = pty_find(field_str(call->args, "pty"), error);
    if (!pty)
        return NULL;
    ScreenState state = screen_state(pty->screen);
    json_t *lines = json_array();
    g_autoptr(GString) line = g_string_new(NULL);
    for (int row = 0; row < state.rows; row++) {
        screen_row_text(pty->screen, row, g_string_truncate(line, 0));
        json_array_append_new(lines, json_text(line->str, (gssize)line->len));
    }
    screen_typed_text(pty->screen, g_string_truncate(line, 0));
    return json_pack("{s:o, s:o, s:i, s:i, s:i, s:i, s:b, s:b, s:o, s:I}", "lines", lines, "typed",
                     json_text(line->str, (gssize)line->len), "cols", state.cols, "rows",
                     state.rows, "cursor_col", state.cursor_col, "cursor_row", state.cursor_row,
                     "alternate", state.alternate, "bracketed_paste", state.bracketed_paste,
                     "title", json_text(screen_title(pty->screen), -1), "offset",
                     (json_int_t)journal_offset(pty->memory));
}

const Command command_screen = {
    .name = "screen",
    .args = FIELDS(FIELD_UUID("pty")),
    .run = screen,
};

static json_t *resize(Call *call, GError **error)
{
    int cols = (int)field_int(call->args, "cols");
    int rows = (int)field_int(call->args, "rows");
    Pty *pty = pty_find(field_str(call->args, "pty"), error);
    if (!pty || !pty_check_live(pty, error) || !pty_resize(pty, cols, rows, error))
        return NULL;
    return json_pack("{s:i, s:i}", "cols", cols, "rows", rows);
}

const Command command_resize = {
    .name = "resize",
    .args = FIELDS(FIELD_UUID("pty"), FIELD_INT("cols", COLS_MIN, COLS_MAX),
                   FIELD_INT("rows", ROWS_MIN, ROWS_MAX)),
    .run = resize,
};

static json_t *observe(Call *call, GError **error)
{
    Pty *pty = pty_find(field_str(call->args, "pty"), error);
    if (!pty)
        return NULL;
    const Client *client = call->context;
    observers_add(&pty->observers, client->channel);

    /* The program may have drawn everything before anyone could observe it. */
    if (journal_offset(pty->memory) > 0)
        observers_changed(&pty->observers);
    if (*screen_title(pty->screen))
        observers_title(&pty->observers, screen_title(pty->screen));
    return json_object();
}

const Command command_observe = { "observe", FIELDS(FIELD_UUID("pty")), observe };
