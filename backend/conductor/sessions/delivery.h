/*
 * Types waiting prompts, one at a time: only into an empty input box of an idle agent, with Enter
 * only once the box shows the text, and delivered only on the agent's word.
 */
#pragma once

#include "backend/conductor/sessions/session.h"

void delivery_init(Session *session);
void delivery_free(Session *session);
void delivery_step(Session *session);

/* Must precede every save: a receipt is lost once the record that gave it counts as read. */
void delivery_take_receipts(Session *session);

/* A prompt is on its way into the agent, or out of its box. */
bool delivery_is_typing(const Session *session);

/* The process is gone, and its transcript has been read. */
void delivery_end(Session *session);

/* Whether that prompt is the one under way, or the last one. */
bool delivery_has_taken(const Session *session, const char *prompt_id);

/* Stops the running turn. */
void delivery_stop(Session *session, const char *once);
