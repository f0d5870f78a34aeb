/* What the keeper tells the engine of a terminal's life. */
#include "ptyd/engine/commands/commands.h"
#include "ptyd/engine/pty.h"

static json_t *adopt(Call *call, GError **error)
{
    const char *id = field_str(call->args, "pty");
    if (call->message.fd_count < 2 || pty_find(id, NULL))
        return fail(error, ERROR_INTERNAL, "The terminal %s came twice or incomplete", id);
    if (!pty_adopt(id, message_take_fd(&call->message, 0), call->message.fds[1], error))
        return NULL;
    return json_object();
}

static json_t *drain(Call *call, GError **error)
{
    Pty *pty = pty_find(field_str(call->args, "pty"), error);
    if (!pty)
        return NULL;
    pty_end(pty);
    return json_object();
}

static json_t *forget(Call *call, GError **error)
{
    Pty *pty = pty_find(field_str(call->args, "pty"), error);
    if (!pty)
        return NULL;
    pty_forget(pty);
    return json_object();
}

const Command command_adopt = { "adopt", FIELDS(FIELD_UUID("pty")), adopt };
const Command command_drain = { "drain", FIELDS(FIELD_UUID("pty")), drain };
const Command command_forget = { "forget", FIELDS(FIELD_UUID("pty")), forget };
