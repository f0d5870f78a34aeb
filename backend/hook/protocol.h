/*
 * The hook command sends the line "TOKEN KIND ID LENGTH", then that many bytes of the agent's JSON.
 * Only an ask gets a reply: one line, which may be empty, for the command to print. Its ID stays
 * the same when it reconnects.
 */
#pragma once

#define HOOK_KIND_EVENT "event"
#define HOOK_KIND_STATUS "status"
#define HOOK_KIND_ASK "ask"

#define HOOK_HEAD_BYTES_MAX 256
#define HOOK_PAYLOAD_BYTES_MAX (32 * 1024 * 1024)
