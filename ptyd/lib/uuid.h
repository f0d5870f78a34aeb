#pragma once

#include <stdbool.h>

#define UUID_CHARS 36

/* A random UUID in lower case. */
char *uuid_new(void);
bool uuid_is_valid(const char *text);
