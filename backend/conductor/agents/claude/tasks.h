/* What outlives its tool call: subagents, background commands and monitors. */
#pragma once

#include "backend/conductor/conversation/feed.h"

/*
 * Reads a tool call's structured `result` for tasks that it starts, resumes or stops, and adds to
 * the item's `data`. Returns whether the call goes on in the background.
 */
bool tasks_on_result(Feed *feed, const char *key, const json_t *result, json_t *data);

/* A team member has done its work and waits for a message. `report` may be NULL. */
void tasks_on_member_idle(Feed *feed, const char *name, const char *report);

/* A <task-notification>. Reading one twice changes nothing. */
void tasks_on_notification(Feed *feed, const char *text);

/*
 * One that the CLI has just queued. A subagent's transcript may not have been read as far as the
 * task's start, so it is kept until tasks_catch_up() is called for that call.
 */
void tasks_on_queued(Feed *feed, const char *text);
void tasks_catch_up(Feed *feed, const char *key);
