#pragma once

#include "backend/conductor/conversation/feed.h"

/* Keeps the images among a message's blocks with the item. Returns how many it has then. */
int images_add(Feed *feed, const char *key, const json_t *content);

/* The same for a file that a prompt attached by @, which has a record of its own. */
void images_add_attached(Feed *feed, const json_t *attachment);

/* The prompt that later attachments belong to. */
void images_note_prompt(Feed *feed, const char *key, int count);
