/* Claude's records as steps of the trajectory, and those steps' details. */
#pragma once

#include "backend/conductor/conversation/feed.h"

#define CLAUDE_REQUEST_PREFIX "{\"type\":\"api-request"

/* For a record whose items have just been put. */
void claude_steps_read(Feed *feed, json_t *transcript, const json_t *record);

/* For any line. Of a copy of a request it reads only the head, unless that has a new prompt. */
void claude_steps_note_request(Feed *feed, json_t *transcript, const char *line, gsize length);

/* What the record says to the model, or what the model said in it. Empty if nothing. */
char *claude_record_text(const json_t *record);

/* Adds `text`, or for a system step `prompt` and `previous`, to details that have `records`. */
void claude_step_describe(json_t *details, const char *kind);
