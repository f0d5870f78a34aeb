/* A viewer's calls. The worker checks access for `attach`; the ticket stands for that after it. */
#include "ptyd/engine/commands/commands.h"
#include "ptyd/engine/frames.h"
#include "ptyd/engine/keys.h"

#define FIELD_TICKET FIELD_TEXT("ticket", 1, TICKET_CHARS_MAX)

static json_t *attach(Call *call, GError **error)
{
    const json_t *args = call->args;
    Lease lease = {
        .viewer = field_str(args, "viewer"),
        .ticket = field_str(args, "ticket"),
        .topic = field_str(args, "topic"),
        .user_id = field_str(args, "user_id"),
        .can_type = field_bool(args, "can_type"),
    };
    Pty *pty = pty_find(field_str(args, "pty"), error);
    Viewer *viewer = pty ? viewer_attach(pty, &lease, error) : NULL;
    if (!viewer)
        return NULL;
    if (field_bool(args, "fresh"))
        frames_start_over(viewer);
    frames_send(pty);
    ScreenState state = screen_state(pty->screen);
    return json_pack("{s:i, s:i}", "cols", state.cols, "rows", state.rows);
}

const Command command_attach = {
    .name = "attach",
    .args = FIELDS(FIELD_UUID("pty"), FIELD_UUID("viewer"), FIELD_TICKET,
                   FIELD_TEXT("topic", 1, TOPIC_BYTES_MAX), FIELD_UUID("user_id", .optional = true),
                   FIELD_BOOL("can_type"), FIELD_BOOL("fresh", .optional = true)),
    .run = attach,
};

static GBytes *keys_decode(const json_t *args, GError **error)
{
    const json_t *text = json_object_get(args, "text");
    if (!field_bool(args, "binary"))
        return g_bytes_new(json_string_value(text), json_string_length(text));

    g_autoptr(GString) bytes = g_string_new(NULL);
    const char *end = json_string_value(text) + json_string_length(text);
    for (const char *at = json_string_value(text); at < end; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character > 0xFF)
            return fail_field(error, "text", "With binary, text may hold only U+0000 to U+00FF");
        g_string_append_c(bytes, (char)character);
    }
    return g_string_free_to_bytes(g_steal_pointer(&bytes));
}

static json_t *keys(Call *call, GError **error)
{
    Viewer *viewer = viewer_find(field_str(call->args, "ticket"), error);
    g_autoptr(GBytes) bytes = viewer ? keys_decode(call->args, error) : NULL;
    if (!bytes || !keys_accept(viewer, field_int(call->args, "seq"), bytes, error))
        return NULL;
    return json_object();
}

const Command command_keys = {
    .name = "keys",
    .args = FIELDS(FIELD_TICKET, FIELD_INT("seq", 1, G_MAXINT64),
                   FIELD_KEYS("text", 0, KEYS_CHARS_MAX), FIELD_BOOL("binary", .optional = true)),
    .run = keys,
};

static json_t *ack(Call *call, GError **error)
{
    Viewer *viewer = viewer_find(field_str(call->args, "ticket"), error);
    if (!viewer)
        return NULL;
    frames_acknowledge(viewer, field_int(call->args, "frame"));
    return json_object();
}

const Command command_ack = { "ack", FIELDS(FIELD_TICKET, FIELD_INT("frame", 0, G_MAXINT64)), ack };

static json_t *detach(Call *call, GError **error)
{
    Viewer *viewer = viewer_find(field_str(call->args, "ticket"), error);
    if (!viewer)
        return NULL;
    viewer_detach(viewer);
    return json_object();
}

const Command command_detach = { "detach", FIELDS(FIELD_TICKET), detach };
