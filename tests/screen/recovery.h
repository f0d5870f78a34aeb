#pragma once

#include <glib.h>

/* Neither byte occurs in UTF-8. */
#define RECOVERY_RESIZE 0xff /* two bytes follow: columns and rows */
#define RECOVERY_CUT 0xfe

/*
 * Feeds `script` to a screen. At each cut a second screen is made from the first one's snapshot,
 * and gets the rest too. Aborts if the two ever differ.
 */
void recovery_check(const guint8 *script, gsize length);
