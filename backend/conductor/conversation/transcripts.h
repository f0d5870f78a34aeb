/* Which transcript files a session follows. The conductor reads whatever is listed here. */
#pragma once

#include "backend/conductor/conversation/feed.h"

/* In order: { key, path }, with `parent` for a subagent's, and `done` once it will not grow. */
json_t *transcripts_followed(const Feed *feed);

/* The entry of the conversation that the agent is in, or NULL. Also has `resumable`. */
json_t *transcripts_current(const Feed *feed);

/* The agent is in this conversation now. The one before it is read to its end first. */
void transcripts_switch(Feed *feed, const char *key, const char *path);

void transcripts_add_subagent(Feed *feed, const char *key, const char *path, const char *parent);
json_t *transcripts_find(const Feed *feed, const char *key);
