/* One CTERM_HOME: its settings, and where everything of it is. docs/running.md draws the layout. */
#pragma once

#include "backend/supervisor/settings.h"

#include <sys/types.h>

#define HOST_ID_FILE "host-id"
#define SETTINGS_FILE "cterm.conf"

/* Strings are interned, so they last as long as the process. */
typedef struct {
    const char *home;
    const char *prefix;
    const char *host_id;
    bool is_team;
    const char *account_prefix;
    const char *service_account;

    const char *run;         /* a short folder for all sockets */
    const char *run_private; /* in it, the service account's alone */
    const char *run_public;  /* in it, the sockets that sessions may open */

    const char *listen;
    const char *url;       /* what users open, without a final slash */
    const char *local_url; /* where this machine reaches nginx */
    const char *database;
    const char *redis;
    const char *key_file;
    Settings settings;
} Instance;

/* A process serves one instance. */
extern Instance instance;

/* Fills `instance` from a home that `cterm up` has made. May be called again. */
bool instance_load(const char *home, GError **error);

/* An interned path. */
const char *path_in(const char *folder, const char *name);

/* False for a kind of part that the `parts` setting leaves to others. */
bool instance_runs(const char *kind);
