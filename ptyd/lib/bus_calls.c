#include "ptyd/lib/bus_calls.h"

#include <string.h>

typedef struct {
    Bus *bus;
    const Command *const *commands;
    void *context;
} Server;

char *bus_calls_topic(const char *host_id, const char *part)
{
    return g_strconcat("cterm:host:", host_id, ":", part, NULL);
}

char *bus_calls_request(gint64 id, const char *name, const json_t *args, const char *reply_topic,
                        gint64 deadline)
{
    g_autoptr(json_t) request =
        json_pack("{s:I, s:s, s:O, s:s, s:I}", "id", (json_int_t)id, "call", name, "args", args,
                  "reply_to", reply_topic, "deadline", (json_int_t)deadline);
    return json_to_string(request);
}

static void reply_publish(Call *call, const Message *reply)
{
    const Server *server = call->transport;
    g_autofree char *text = json_to_string(reply->json);
    bus_publish(server->bus, field_str(call->message.json, "reply_to"), text, strlen(text));
}

static void on_request(G_GNUC_UNUSED const char *topic, const char *text, gsize length, void *data)
{
    Server *server = data;
    Message message = { .json = json_parse(text, length, NULL) };
    /* The caller has reported a failure by now, so the call must not take effect. */
    bool is_late = field_int(message.json, "deadline") < g_get_real_time();
    if (is_late || !field_str(message.json, "reply_to")) {
        message_clear(&message);
        return;
    }
    Call *call = call_new(&message);
    if (!call)
        return;
    call->context = server->context;
    call->send = reply_publish;
    call->transport = g_rc_box_acquire(server);
    call->transport_free = g_rc_box_release;
    call_dispatch(call, server->commands);
}

void bus_calls_serve(Bus *bus, const char *host_id, const char *part,
                     const Command *const *commands, void *context)
{
    Server *server = g_rc_box_new(Server);
    *server = (Server){ bus, commands, context };
    g_autofree char *topic = bus_calls_topic(host_id, part);
    bus_subscribe(bus, topic, on_request, NULL, server);
}
