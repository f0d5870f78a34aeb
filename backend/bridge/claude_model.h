#pragma once

#include "ptyd/lib/json.h"

/*
 * The model that a new Claude Code conversation would get from `env` and the settings files, or
 * NULL if they name none. `own_config` is a profile's folder, or NULL.
 */
char *claude_default_model(const json_t *env, const char *folder, const char *own_config);
