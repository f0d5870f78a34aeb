/*
 * The trajectory: one small step for each thing that a transcript records. A step points at its
 * records in the kept bytes, from which its details are cut when someone asks.
 */
#pragma once

#include "backend/conductor/conversation/feed.h"

typedef struct {
    const char *key;
    const char *kind; /* NULL only adds to a step that exists */
    const char *label;
    const char *summary;
    const char *result;
    const char *item; /* the key of its item in the chat */
    bool failed;
    gint64 began_ms, ended_ms; /* 0 if not known */
    gint64 input_tokens, output_tokens;
    json_t *spans; /* taken. Pairs of start and length; NULL for the line being read */
} StepChange;

/* Says where the line that is read next stands. */
void steps_begin_line(Feed *feed, const char *conversation, gint64 start, gsize length);

/* The put of an item of this kind that the line being read has caused, or NULL. */
const json_t *steps_item_put(const Feed *feed, const char *kind);

/* Putting a key again adds the line to that step, so reading a line twice changes nothing. */
void step_put(Feed *feed, StepChange change);
