#pragma once

#include <glib.h>

/* The OpenAPI document, from the route tables and share/schema/replies.json. */
char *openapi_build(GError **error);
