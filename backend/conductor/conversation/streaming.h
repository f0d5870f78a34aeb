/*
 * Answers as they stream. A hook's message has no id that the transcript knows, so the two are
 * matched by how their text starts, whichever comes first.
 */
#pragma once

#include "backend/conductor/conversation/feed.h"

/* Pieces may come in any order. */
void streaming_add(Feed *feed, const char *message_id, gint64 index, const char *text);

/* Puts the transcript's answer, in place of the streamed one if there is one. */
void streaming_confirm(Feed *feed, const char *key, const char *text);
