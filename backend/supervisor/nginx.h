/* The private nginx, configured from share/nginx/nginx.conf.in. */
#pragma once

#include "backend/supervisor/program.h"

bool nginx_configure(GError **error);

/* Whether the configuration last written has the address that the settings name now. */
bool nginx_address_is_current(void);

bool nginx_is_listening(void);

Program *nginx_program(GError **error);
