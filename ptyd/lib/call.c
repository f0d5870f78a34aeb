#include "ptyd/lib/call.h"

#include <string.h>
#include <unistd.h>

int message_take_fd(Message *message, guint index)
{
    if (index >= message->fd_count)
        return -1;
    int fd = message->fds[index];
    message->fds[index] = -1;
    return fd;
}

void message_clear(Message *message)
{
    json_decref(message->json);
    g_bytes_unref(message->payload);
    for (guint index = 0; index < message->fd_count; index++) {
        if (message->fds[index] >= 0)
            close(message->fds[index]);
    }
    *message = (Message){ 0 };
}

Call *call_new(Message *message)
{
    const char *name = field_str(message->json, "call");
    if (!name) {
        message_clear(message);
        return NULL;
    }
    Call *call = g_new0(Call, 1);
    call->name = g_strdup(name);
    call->id = json_object_get(message->json, "id");
    call->args = json_object_get(message->json, "args");
    call->message = *message;
    *message = (Message){ 0 };
    return call;
}

static void call_send(Call *call, const char *key, const Message *content)
{
    if (call->id) {
        g_autoptr(json_t) json = json_pack("{s:O, s:O}", "id", call->id, key, content->json);
        Message reply = *content;
        reply.json = json;
        call->send(call, &reply);
    }
    call->transport_free(call->transport);
    message_clear(&call->message);
    g_free(call->name);
    g_free(call);
}

void call_reply(Call *call, const Message *result)
{
    call_send(call, "result", result);
}

void call_finish(Call *call, json_t *result, const GError *error)
{
    if (!error) {
        call_reply(call, &(Message){ .json = result });
        return;
    }
    if (!call->id || error_code(error) == ERROR_INTERNAL)
        g_warning("%s failed: %s", call->name, error->message);
    g_autoptr(json_t) problem = error_to_json(error);
    call_send(call, "error", &(Message){ .json = problem });
}

static json_t *call_run(Call *call, const Command *const *commands, GError **error)
{
    for (; *commands; commands++) {
        if (strcmp((*commands)->name, call->name) != 0)
            continue;
        if (!fields_check((*commands)->args, call->args, error))
            return NULL;
        return (*commands)->run(call, error);
    }
    return fail(error, ERROR_INVALID, "There is no call named %.80s", call->name);
}

void call_dispatch(Call *call, const Command *const *commands)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) result = call_run(call, commands, &error);
    /* A deferred call may be finished, and freed, by now. */
    if (result || error)
        call_finish(call, result, error);
}
