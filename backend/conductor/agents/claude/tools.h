/* Tool calls and their results, as items. */
#pragma once

#include "backend/conductor/conversation/feed.h"

/* NULL without an id. */
char *tool_key(const char *id);

/* Such as "Edit prune.ts". */
char *tool_summary(const char *name, const json_t *input);

/* What a call and its ask have in common. `agent` is NULL for the main one. */
char *tool_signature(const char *agent, const char *name, const json_t *input);

void tool_start(Feed *feed, Place place, const char *agent, const char *id, const char *name,
                json_t *input);

/* `block` is a tool_result in the transcript's `record`. */
void tool_finish(Feed *feed, const json_t *record, const json_t *block);

/* The text of a message's content, which is a string or a list of blocks. */
char *content_text(const json_t *content);
