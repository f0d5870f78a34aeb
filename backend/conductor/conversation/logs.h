/* Commands whose output is shown while they run. The conductor follows whatever is listed here. */
#pragma once

#include "backend/conductor/conversation/feed.h"

/* A tool call's key to { path } or { mark }, with `closed` once it only needs a last reading. */
json_t *logs_followed(const Feed *feed);

/* The file is not known: it is the output of the agent's child whose command line has `mark`. */
void log_seek(Feed *feed, const char *key, const char *mark);
void log_follow(Feed *feed, const char *key, const char *path);

/* With `is_kept`, the file stays the call's output; otherwise the call's result has replaced it. */
void log_close(Feed *feed, const char *key, bool is_kept);

/* Shows the end of the file. `is_whole` says that `bytes` start at its beginning. */
void log_show(Feed *feed, const char *key, const char *bytes, gsize length, bool is_whole);
