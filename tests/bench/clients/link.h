/* A way to a shell's terminal. A process opens one. */
#pragma once

#include "tests/bench/clients/common.h"

#define LINK_COLS 120
#define LINK_ROWS 40

typedef struct {
    const char *name;
    void (*open)(char **args);
    void (*type)(const char *keys);
    /* Waits for the next message, and appends the output in it, if any. */
    void (*read)(GString *output);
    /* Optional: takes the replies that nothing waits for, outside the timed part. */
    void (*settle)(void);
} Link;

extern const Link link_cterm; /* PORT HEADERS SESSION */
extern const Link link_ttyd;  /* PORT */
extern const Link link_pty;   /* PROGRAM [ARGUMENT...] */
