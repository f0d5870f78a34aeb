/* What waits to be typed. It is in the lasting memory, so what was accepted is not lost. */
#pragma once

#include "ptyd/engine/memory.h"

gsize input_length(const Memory *memory);
bool input_check_room(const Memory *memory, gsize length, GError **error);

/* Takes all of the bytes or none. */
bool input_add(Memory *memory, const char *bytes, gsize length, GError **error);

/* Writes as much as `fd` takes. Returns whether bytes still wait for room. */
bool input_flush(Memory *memory, int fd);
void input_discard(Memory *memory);

/* The last ONCES_KEPT ids are remembered. */
bool input_has_once(const Memory *memory, const char *once);
void input_note_once(Memory *memory, const char *once);
