/* Terminal output as text for a page, and text as it survives a terminal. */
#pragma once

#include <glib.h>

/* Valid UTF-8 without escape sequences. Of a line that was rewritten, only its last state. */
char *text_from_output(const char *bytes, gssize length);

/* Only the letters and digits of valid UTF-8, in one normal form: what wrapping and quoting leave
 * alone. */
char *text_essence(const char *text);
