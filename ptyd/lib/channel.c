#include "ptyd/lib/channel.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define READ_BYTES (64 * 1024)

typedef struct {
    guint32 json_bytes;
    guint32 payload_bytes;
    guint32 fd_count;
} FrameHead;

typedef struct {
    GString *bytes;
    gsize sent;
    Message carried; /* only its descriptors */
} Frame;

typedef struct {
    gint64 id;
    ChannelReply on_reply;
    void *data;
} Waiter;

struct Channel {
    int fd; /* -1 once closed */
    guint read_watch, write_watch;
    GByteArray *input;
    GQueue input_fds;
    GQueue output;
    gsize output_bytes;
    GQueue waiters;
    gint64 last_id;
    const Command *const *commands;
    ChannelLost lost;
    void *context;
};

typedef union {
    struct cmsghdr align;
    char space[CMSG_SPACE(sizeof(int) * MESSAGE_FDS_MAX)];
} Control;

static void frame_free(void *data)
{
    Frame *frame = data;
    g_string_free(frame->bytes, true);
    message_clear(&frame->carried);
    g_free(frame);
}

static void channel_clear(void *data)
{
    Channel *channel = data;
    g_byte_array_unref(channel->input);
}

static void channel_release(void *channel)
{
    g_rc_box_release_full(channel, channel_clear);
}

static gboolean waiters_fail(void *data)
{
    Channel *channel = data;
    g_autoptr(GError) error = NULL;
    fail(&error, ERROR_UNAVAILABLE, "A part of cterm is restarting. Try again in a moment");
    for (Waiter *waiter; (waiter = g_queue_pop_head(&channel->waiters)); g_free(waiter))
        waiter->on_reply(NULL, error, waiter->data);
    return G_SOURCE_REMOVE;
}

static void channel_shut(Channel *channel)
{
    if (channel->fd >= 0) {
        g_clear_handle_id(&channel->read_watch, g_source_remove);
        g_clear_handle_id(&channel->write_watch, g_source_remove);
        close(channel->fd);
        channel->fd = -1;
        g_queue_clear_full(&channel->output, frame_free);
        while (!g_queue_is_empty(&channel->input_fds))
            close(GPOINTER_TO_INT(g_queue_pop_head(&channel->input_fds)));
    }
    if (!g_queue_is_empty(&channel->waiters))
        g_idle_add_full(G_PRIORITY_DEFAULT, waiters_fail, g_rc_box_acquire(channel),
                        channel_release);
}

void channel_close(Channel *channel)
{
    channel_shut(channel);
    channel_release(channel);
}

static ssize_t frame_write(Frame *frame, int fd)
{
    struct iovec rest = { frame->bytes->str + frame->sent, frame->bytes->len - frame->sent };
    struct msghdr header = { .msg_iov = &rest, .msg_iovlen = 1 };
    Control control = { 0 };
    if (frame->sent == 0 && frame->carried.fd_count > 0) {
        size_t size = sizeof(int) * frame->carried.fd_count;
        header.msg_control = &control;
        header.msg_controllen = CMSG_SPACE(size);
        control.align = (struct cmsghdr){
            .cmsg_len = CMSG_LEN(size),
            .cmsg_level = SOL_SOCKET,
            .cmsg_type = SCM_RIGHTS,
        };
        memcpy(CMSG_DATA(&control.align), frame->carried.fds, size);
    }
    return sendmsg(fd, &header, MSG_NOSIGNAL);
}

/* Returns whether frames still wait for room. */
static bool output_flush(Channel *channel)
{
    for (Frame *frame; (frame = g_queue_peek_head(&channel->output));) {
        ssize_t written = frame_write(frame, channel->fd);
        if (written < 0 && (errno == EAGAIN || errno == EINTR))
            return true;
        if (written < 0) {
            /* The read watch reports the loss, after what the peer sent before it. */
            shutdown(channel->fd, SHUT_RDWR);
            return false;
        }
        frame->sent += written;
        channel->output_bytes -= written;
        if (frame->sent == frame->bytes->len)
            frame_free(g_queue_pop_head(&channel->output));
    }
    return false;
}

static gboolean on_writable(G_GNUC_UNUSED int fd, G_GNUC_UNUSED GIOCondition condition, void *data)
{
    Channel *channel = data;
    if (output_flush(channel))
        return G_SOURCE_CONTINUE;
    channel->write_watch = 0;
    return G_SOURCE_REMOVE;
}

static Frame *frame_new(const Message *message)
{
    Frame *frame = g_new0(Frame, 1);
    frame->bytes = g_string_set_size(g_string_new(NULL), sizeof(FrameHead));
    json_append_to(frame->bytes, message->json);
    FrameHead head = { .json_bytes = frame->bytes->len - sizeof head };
    if (message->payload) {
        head.payload_bytes = g_bytes_get_size(message->payload);
        g_string_append_len(frame->bytes, g_bytes_get_data(message->payload, NULL),
                            head.payload_bytes);
    }
    for (; head.fd_count < message->fd_count; head.fd_count++)
        frame->carried.fds[head.fd_count] = fcntl(message->fds[head.fd_count], F_DUPFD_CLOEXEC, 0);
    frame->carried.fd_count = head.fd_count;
    memcpy(frame->bytes->str, &head, sizeof head);
    return frame;
}

static void message_send(Channel *channel, const Message *message)
{
    if (channel->fd < 0)
        return;
    if (channel->output_bytes > CHANNEL_QUEUE_BYTES_MAX) {
        shutdown(channel->fd, SHUT_RDWR);
        return;
    }
    Frame *frame = frame_new(message);
    channel->output_bytes += frame->bytes->len;
    g_queue_push_tail(&channel->output, frame);
    if (!channel->write_watch && output_flush(channel))
        channel->write_watch = g_unix_fd_add(channel->fd, G_IO_OUT, on_writable, channel);
}

void channel_send(Channel *channel, const char *name, const Message *message, ChannelReply on_reply,
                  void *data)
{
    g_autoptr(json_t) json = json_pack("{s:s, s:O}", "call", name, "args", message->json);
    if (on_reply) {
        Waiter waiter = { ++channel->last_id, on_reply, data };
        g_queue_push_tail(&channel->waiters, g_memdup2(&waiter, sizeof waiter));
        field_set_int(json, "id", waiter.id);
    }
    Message call = *message;
    call.json = json;
    message_send(channel, &call);
    if (channel->fd < 0)
        channel_shut(channel);
}

void channel_call(Channel *channel, const char *name, json_t *args, ChannelReply on_reply,
                  void *data)
{
    channel_send(channel, name, &(Message){ .json = args }, on_reply, data);
    json_decref(args);
}

static void reply_send(Call *call, const Message *reply)
{
    message_send(call->transport, reply);
}

static void reply_deliver(Channel *channel, Message *message)
{
    gint64 id = field_int(message->json, "id");
    GList *link = channel->waiters.head;
    while (link && ((Waiter *)link->data)->id != id)
        link = link->next;
    if (!link)
        return;
    g_autofree Waiter *waiter = link->data;
    g_queue_delete_link(&channel->waiters, link);

    g_autoptr(json_t) envelope = message->json;
    message->json = json_incref(json_object_get(envelope, "result"));
    g_autoptr(GError) error =
        message->json ? NULL : error_from_json(json_object_get(envelope, "error"));
    waiter->on_reply(error ? NULL : message, error, waiter->data);
}

static void message_deliver(Channel *channel, Message *message)
{
    if (!field_str(message->json, "call")) {
        reply_deliver(channel, message);
        message_clear(message);
        return;
    }
    Call *call = call_new(message);
    call->context = channel->context;
    call->send = reply_send;
    call->transport = g_rc_box_acquire(channel);
    call->transport_free = channel_release;
    call_dispatch(call, channel->commands);
}

/* Delivers every whole frame. Returns false if one breaks the protocol. */
static bool input_parse(Channel *channel)
{
    GByteArray *input = channel->input;
    gsize at = 0;
    FrameHead head;
    while (channel->fd >= 0 && input->len - at >= sizeof head) {
        memcpy(&head, input->data + at, sizeof head);
        gsize size = (gsize)head.json_bytes + head.payload_bytes;
        if (size > CHANNEL_FRAME_BYTES_MAX
            || head.fd_count > MIN(MESSAGE_FDS_MAX, channel->input_fds.length))
            return false;
        if (input->len - at - sizeof head < size)
            break;

        const char *body = (const char *)input->data + at + sizeof head;
        Message message = { .json = json_parse(body, head.json_bytes, NULL) };
        if (!message.json)
            return false;
        message.payload = g_bytes_new(body + head.json_bytes, head.payload_bytes);
        while (message.fd_count < head.fd_count)
            message.fds[message.fd_count++] =
                GPOINTER_TO_INT(g_queue_pop_head(&channel->input_fds));
        at += sizeof head + size;
        message_deliver(channel, &message);
    }
    if (at > 0) {
        /* A fresh array, so that one large frame does not pin its memory. */
        channel->input = g_byte_array_append(g_byte_array_new(), input->data + at, input->len - at);
        g_byte_array_unref(input);
    }
    return channel->input_fds.length <= MESSAGE_FDS_MAX;
}

static bool input_read(Channel *channel)
{
    guint8 bytes[READ_BYTES];
    Control control;
    struct msghdr header = {
        .msg_iov = &(struct iovec){ bytes, sizeof bytes },
        .msg_iovlen = 1,
        .msg_control = &control,
        .msg_controllen = sizeof control,
    };
    ssize_t count = recvmsg(channel->fd, &header, MSG_CMSG_CLOEXEC);
    if (count <= 0)
        return count < 0 && (errno == EAGAIN || errno == EINTR);

    struct cmsghdr *rights = CMSG_FIRSTHDR(&header);
    if (rights && rights->cmsg_type == SCM_RIGHTS) {
        int fds[MESSAGE_FDS_MAX];
        size_t size = rights->cmsg_len - CMSG_LEN(0);
        memcpy(fds, CMSG_DATA(rights), size);
        for (size_t index = 0; index < size / sizeof(int); index++)
            g_queue_push_tail(&channel->input_fds, GINT_TO_POINTER(fds[index]));
    }
    g_byte_array_append(channel->input, bytes, count);
    return input_parse(channel);
}

static gboolean on_readable(G_GNUC_UNUSED int fd, G_GNUC_UNUSED GIOCondition condition, void *data)
{
    Channel *channel = g_rc_box_acquire(data);
    if (!input_read(channel) && channel->fd >= 0) {
        channel_shut(channel);
        channel->lost(channel, channel->context);
    }
    channel_release(channel);
    return G_SOURCE_CONTINUE;
}

Channel *channel_new(int fd, const Command *const *commands, ChannelLost lost, void *context)
{
    static const Command *const no_commands[] = { NULL };
    Channel *channel = g_rc_box_new0(Channel);
    channel->fd = fd;
    channel->input = g_byte_array_new();
    channel->commands = commands ? commands : no_commands;
    channel->lost = lost;
    channel->context = context;
    if (fd >= 0) {
        g_unix_set_fd_nonblocking(fd, true, NULL);
        channel->read_watch = g_unix_fd_add(fd, G_IO_IN | G_IO_HUP, on_readable, channel);
    }
    return channel;
}
