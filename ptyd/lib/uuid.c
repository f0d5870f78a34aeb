#include "ptyd/lib/uuid.h"

#include <glib.h>
#include <uuid/uuid.h>

char *uuid_new(void)
{
    uuid_t id;
    char *text = g_malloc(UUID_CHARS + 1);
    uuid_generate_random(id);
    uuid_unparse_lower(id, text);
    return text;
}

bool uuid_is_valid(const char *text)
{
    uuid_t id;
    return text && uuid_parse(text, id) == 0;
}
