/* What "Allow for session" has granted. The CLI keeps that in memory only. */
#pragma once

#include "backend/conductor/conversation/feed.h"

/* Notes the rules and folders among the `updatedPermissions` of an ask's reply. */
void grants_note(Feed *feed, const json_t *updates);

/* Adds those of this process to the `permissions` of a settings file. */
void grants_add_to(const Feed *feed, json_t *permissions);
