/* The messages that team members send their lead. The CLI records them as prompts. */
#pragma once

#include "backend/conductor/conversation/feed.h"

bool team_is_mail(const char *text);

/* Makes a notice of each message, under a key that starts with `key`. */
void team_mail_read(Feed *feed, const char *key, const char *text);
