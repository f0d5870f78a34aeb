/* Passes one hook's JSON to the conductor. It never fails the agent: at worst it says nothing. */
#include "backend/hook/protocol.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#define SEND_SECONDS 1
#define RECONNECT_US (100 * 1000)

/* Untouched pages cost nothing. */
static char payload[HOOK_PAYLOAD_BYTES_MAX];
static char reply[HOOK_PAYLOAD_BYTES_MAX];

static size_t read_all(int fd, char *into, size_t room)
{
    size_t length = 0;
    for (ssize_t count; (count = read(fd, into + length, room - length)) > 0;)
        length += count;
    return length;
}

static int conductor_connect(const char *path)
{
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    strncpy(address.sun_path, path, sizeof address.sun_path - 1);
    int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){ SEND_SECONDS },
               sizeof(struct timeval));
    if (connect(fd, &address, sizeof address) == 0)
        return fd;
    close(fd);
    return -1;
}

static bool message_send(int fd, char *head, size_t length)
{
    struct iovec parts[] = { { head, strlen(head) }, { payload, length } };
    struct msghdr message = { .msg_iov = parts, .msg_iovlen = 2 };
    return sendmsg(fd, &message, MSG_NOSIGNAL) == (ssize_t)(parts[0].iov_len + length);
}

static bool reply_print(int fd)
{
    size_t length = read_all(fd, reply, sizeof reply);
    if (length == 0 || reply[length - 1] != '\n')
        return false;
    fwrite(reply, 1, length - 1, stdout);
    return true;
}

int main(int argc, char **argv)
{
    size_t length = read_all(STDIN_FILENO, payload, sizeof payload);
    const char *path = getenv("CTERM_HOOK_SOCKET");
    const char *token = getenv("CTERM_TOKEN");
    unsigned long long id = 0;
    bool is_ask = argc == 2 && strcmp(argv[1], HOOK_KIND_ASK) == 0;
    if (argc != 2 || !path || !token || length == sizeof payload
        || (is_ask && getrandom(&id, sizeof id, 0) < 0))
        return 0;

    char head[HOOK_HEAD_BYTES_MAX];
    snprintf(head, sizeof head, "%.100s %.20s %llx %zu\n", token, argv[1], id, length);
    while (true) {
        int fd = conductor_connect(path);
        bool is_sent = fd >= 0 && message_send(fd, head, length);
        if (!is_ask || (is_sent && reply_print(fd)))
            return 0;
        close(fd);
        usleep(RECONNECT_US);
    }
}
