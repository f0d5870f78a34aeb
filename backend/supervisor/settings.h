/* CTERM_HOME/cterm.conf, which docs/running.md describes. */
#pragma once

#include "ptyd/lib/error.h"

#include <stdbool.h>

#define LISTEN_DEFAULT "127.0.0.1:7700"

/* Each is NULL unless the file sets it. */
typedef struct {
    char *listen;
    char *url;
    char *local_url;
    char *database;
    char *redis;
    char *redis_password_file;
    char *key_file;
    char *service_account;
    char *parts;
} Settings;

/* A missing file sets nothing. */
bool settings_load(Settings *settings, const char *path, GError **error);
void settings_clear(Settings *settings);

/* Changes one key, and keeps the rest of the file. */
bool settings_store(const char *path, const char *key, const char *value, GError **error);

/* These two end up in nginx's configuration, so they allow nothing that it would interpret. */
bool listen_check(const char *listen, GError **error);
bool url_check(const char *url, GError **error);
