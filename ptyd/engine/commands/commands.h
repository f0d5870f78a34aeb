#pragma once

#include "ptyd/lib/channel.h"

/* The context of a call on engine.sock. Calls over Redis have none. */
typedef struct {
    Channel *channel;
} Client;

/* From the keeper. */
extern const Command command_adopt, command_drain, command_forget;

/* About a terminal. */
extern const Command command_write, command_screen, command_resize, command_observe;

/* From a viewer. */
extern const Command command_attach, command_keys, command_ack, command_detach;
