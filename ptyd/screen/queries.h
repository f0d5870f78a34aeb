/* Answers the program's questions about the terminal, with xterm.js's answers. */
#pragma once

#include "model.h"

void query_attributes(Screen *screen, int request);              /* DA1 */
void query_version(Screen *screen, int request);                 /* DA2 */
void query_status(Screen *screen, int request, bool is_private); /* DSR */
void query_mode(Screen *screen, int number);                     /* DECRQM */
void query_private_mode(Screen *screen, int number);             /* DECRQM */
void query_setting(Screen *screen, const char *name);            /* DECRQSS */
