/* Just enough blocking HTTP/1.1 for a server on loopback. */
#pragma once

#include "tests/bench/clients/common.h"

#include <stdio.h>

typedef struct {
    int fd;
    FILE *in;
    const char *port;
    const char *headers; /* sent with every request, each ending in CRLF */
} Http;

Http http_connect(const char *port, const char *headers);
/* `request` is a method and a path. `body` is JSON, or empty. */
void http_send(const Http *http, const char *request, const char *body);
/* Reads a reply that is no error. Returns as much of its body as Content-Length announces. */
char *http_receive(const Http *http);
void http_read(const Http *http, void *into, gsize length);
/* Appends the next chunk of a chunked body. */
void http_read_chunk(const Http *http, GString *into);
