/* The adapter for Claude Code. Nothing that it reads is a stable interface, so it skips what it
 * does not know. docs/claude.md lists what it relies on. */
#pragma once

#include "backend/conductor/agents/agent.h"

extern const Agent claude_agent;

void claude_launch(Feed *feed, Launch *launch);
char *claude_report_path(const Feed *feed, gint64 pid);

void claude_on_hook(Feed *feed, const json_t *payload);
void claude_on_status(Feed *feed, const json_t *payload);
void claude_on_report(Feed *feed, const json_t *report);
void claude_on_record(Feed *feed, json_t *transcript, const char *line, gsize length);

void claude_memory_note(Feed *feed, const json_t *payload);
void claude_usage_note(Feed *feed, const json_t *payload);

void claude_on_ask(Feed *feed, const char *key, const json_t *payload);
json_t *claude_ask_reply(Feed *feed, const json_t *payload, const json_t *outcome);
GStrv claude_ask_keys(const json_t *ask, const json_t *input, const json_t *outcome,
                      const json_t *screen);

ScreenReading claude_screen_read(const json_t *screen);

char *claude_prompt_prepare(const char *text, const json_t *attachments, bool plain);
bool claude_prompt_is_command(const char *text);
char *claude_prompt_keys(const char *text);
