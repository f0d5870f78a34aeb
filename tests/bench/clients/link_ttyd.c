/* ttyd speaks WebSocket. A message that starts with "0" is input or output. */
#include "tests/bench/clients/http.h"
#include "tests/bench/clients/link.h"

#include <string.h>

#define UPGRADE_HEADERS                                                          \
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n" \
    "Sec-WebSocket-Protocol: tty\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
#define WHOLE_BINARY_FRAME 0x82
#define MASKED 0x80
#define SHORT_LENGTH_MAX 125

static Http http;

/* A mask of zeros leaves the bytes as they are. */
static void message_send(const char *text)
{
    gsize length = strlen(text);
    require(length <= SHORT_LENGTH_MAX, "a short message");
    guint8 head[6] = { WHOLE_BINARY_FRAME, MASKED | length };
    g_autoptr(GString) frame = g_string_new_len((char *)head, sizeof head);
    g_string_append(frame, text);
    text_write(http.fd, frame->str, frame->len);
}

static void ttyd_open(char **args)
{
    http = http_connect(args[0], UPGRADE_HEADERS);
    http_send(&http, "GET /ws", "");
    g_free(http_receive(&http));
    message_send("{\"columns\":" G_STRINGIFY(LINK_COLS) ",\"rows\":" G_STRINGIFY(LINK_ROWS) "}");
}

static void ttyd_type(const char *keys)
{
    g_autofree char *text = g_strconcat("0", keys, NULL);
    message_send(text);
}

static void ttyd_read(GString *output)
{
    guint8 head[2];
    http_read(&http, head, sizeof head);
    gsize length = head[1];
    require(length <= SHORT_LENGTH_MAX + 1, "a message under 64 KiB");
    if (length > SHORT_LENGTH_MAX) {
        http_read(&http, head, sizeof head);
        length = head[0] << 8 | head[1];
    }
    g_autofree char *message = g_malloc0(length + 1);
    http_read(&http, message, length);
    if (message[0] == '0')
        g_string_append_len(output, message + 1, length - 1);
}

const Link link_ttyd = { "ttyd", ttyd_open, ttyd_type, ttyd_read };
