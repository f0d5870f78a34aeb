/* What each control character, ESC sequence and CSI sequence does. Unknown ones do nothing. */
#pragma once

#include "model.h"

void control_character(Screen *screen, gunichar code);
void control_escape(Screen *screen, char intermediate, char final);
void control_sequence(Screen *screen, const Parser *sequence);
