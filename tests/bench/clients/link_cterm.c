#include "tests/bench/clients/http.h"
#include "tests/bench/clients/link.h"

#include <jansson.h>
#include <string.h>

/* As the web app does. In the window, a frame counts for more than its data. */
#define ACK_BYTES (24 * 1024)
#define FRAME_OVERHEAD_BYTES 128

/* Like a browser, it does not hold its reading up for the reply to a call. */
typedef struct {
    Http http;
    bool is_reply_due;
} Caller;

static Http stream;
static Caller typist, acknowledger;
static GString *unread;
static char *ticket;
static json_int_t last_seq;
static gsize unacknowledged;

static void caller_settle(Caller *caller)
{
    if (caller->is_reply_due)
        g_free(http_receive(&caller->http));
    caller->is_reply_due = false;
}

/* Takes `body`. */
static void caller_send(Caller *caller, const char *request, json_t *body)
{
    caller_settle(caller);
    g_autofree char *text = json_dumps(body, JSON_COMPACT);
    json_decref(body);
    http_send(&caller->http, request, text);
    caller->is_reply_due = true;
}

static void cterm_open(char **args)
{
    g_autofree char *id = g_uuid_string_random();
    g_autofree char *subscribe = g_strconcat("GET /api/v1/events?stream=", id, NULL);
    stream = http_connect(args[0], args[1]);
    http_send(&stream, subscribe, "");
    g_free(http_receive(&stream));
    unread = g_string_new(NULL);

    typist.http = http_connect(args[0], args[1]);
    acknowledger.http = http_connect(args[0], args[1]);
    g_autofree char *attach = g_strconcat("POST /api/v1/sessions/", args[2], "/terminal", NULL);
    g_autofree char *body = g_strdup_printf("{\"stream\":\"%s\",\"viewer\":\"%s\"}", id, id);
    http_send(&typist.http, attach, body);
    g_autofree char *text = http_receive(&typist.http);
    json_auto_t *reply = json_loads(text, 0, NULL);
    ticket = g_strdup(json_string_value(json_object_get(reply, "ticket")));
}

static void cterm_type(const char *keys)
{
    caller_send(&typist, "POST /api/v1/terminal/keys",
                json_pack("{s:s, s:I, s:s}", "ticket", ticket, "seq", ++last_seq, "text", keys));
}

/* A frame is flat and needs no unescaping, so a search is as good as a parser and much cheaper. */
static char *value_find(char *event, const char *key)
{
    char *found = strstr(event, key);
    require(found, "a frame with data");
    return found + strlen(key);
}

static void frame_take(char *event, GString *output)
{
    json_int_t frame = strtoll(value_find(event, "\"frame\":"), NULL, 10);
    char *data = value_find(event, "\"data\":\"");
    data[strcspn(data, "\"")] = '\0';
    gsize length = 0;
    if (*data)
        g_base64_decode_inplace(data, &length);
    g_string_append_len(output, data, length);

    unacknowledged += length + FRAME_OVERHEAD_BYTES;
    if (unacknowledged < ACK_BYTES)
        return;
    unacknowledged = 0;
    caller_send(&acknowledger, "POST /api/v1/terminal/acks",
                json_pack("{s:s, s:I}", "ticket", ticket, "frame", frame));
}

static void cterm_read(GString *output)
{
    char *end;
    while (!(end = strstr(unread->str, "\n\n")))
        http_read_chunk(&stream, unread);
    *end = '\0';
    if (g_str_has_prefix(unread->str, "event: terminal\n"))
        frame_take(unread->str, output);
    g_string_erase(unread, 0, end + 2 - unread->str);
}

static void cterm_settle(void)
{
    caller_settle(&typist);
    caller_settle(&acknowledger);
}

const Link link_cterm = { "cterm", cterm_open, cterm_type, cterm_read, cterm_settle };
