/*
 * Open tool calls and their asks. An agent's ask need not name its call, so the two are matched
 * by a signature of who calls which tool with what, whichever is heard of first.
 */
#pragma once

#include "backend/conductor/conversation/feed.h"

#define ASK_IN_TERMINAL "terminal"
#define ASK_WITHDRAWN "withdrawn"

/* `agent` is NULL for the main one. */
char *call_signature(const char *agent, const char *tool, const json_t *input);

/* Follows the put of the tool's item. */
void call_open(Feed *feed, const char *key, const char *tool, const char *signature);

/* Its entry, with `tool`; NULL unless it is open. An adapter may add notes. */
json_t *call_find(const Feed *feed, const char *key);

/* The call has got past its ask, so an ask that is still open was answered in the terminal. */
void call_proceed(Feed *feed, const char *key);
void call_close(Feed *feed, const char *key);

/* Adds the time since the transcript opened the call to its item's `data`. */
void call_add_duration(const Feed *feed, const char *key, json_t *data);

typedef struct {
    const char *id;
    const char *started_by; /* the key of the call that began this run */
    bool is_agent;
} Task;

/* The call goes on in the background, past its turn's end. */
void call_detach(Feed *feed, const char *key, const Task *task);
const char *call_of_task(const Feed *feed, const char *id);

/* Stops what a subagent left open. */
void calls_end_below(Feed *feed, const char *parent);

/* Stops the turn's calls; with `everything`, those of subagents and in the background too. */
void calls_end(Feed *feed, bool everything);

/* Keys to { ask, tool, call, of_subagent, opened_ms, told }, in no order. */
json_t *asks_open(const Feed *feed);

/* Takes `data`, the ask item's. Does nothing if this ask is already open. */
void ask_open(Feed *feed, const char *key, const char *text, json_t *data, const char *signature,
              bool of_subagent);

/* Without a `decision`, the ask has been answered on its card, and the agent has been told. */
void ask_close(Feed *feed, const char *key, const char *decision);
