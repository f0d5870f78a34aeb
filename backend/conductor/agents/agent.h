/*
 * What the conductor needs of an agent's CLI. Every function is free of I/O. Besides changing the
 * conversation, an adapter sets these in feed_run():
 *
 *   mode       its permission mode, through feed_mode()
 *   grants     what answers have allowed for this session. After a switch, launch() finds it there
 *   greeted    the agent has said that it is ready
 *   occupied   it is busy outside a turn, as when compacting
 *   notified   background work has reported, and the turn that takes that up is still to come
 *   waiting    it reports an open dialog
 *   resting    it reports that no turn runs
 *   report_ms  when that report last changed
 */
#pragma once

#include "backend/conductor/conversation/feed.h"

typedef struct {
    const json_t *session; /* its row */
    const char *hook_program;
    const char *own_config;    /* a folder for a profile with a separate login, or NULL */
    const char *default_model; /* what the login's own settings name, or NULL */
    json_t *argv;              /* the program; to be added to */
    json_t *env;
} Launch;

typedef enum {
    SCREEN_UNKNOWN,
    SCREEN_INPUT,  /* the input box has the keyboard */
    SCREEN_DIALOG, /* something waits for a choice */
} ScreenKind;

typedef struct {
    ScreenKind kind;
    char *input;       /* the visible text of the input box; empty if it is empty */
    const char *topic; /* for a dialog that the adapter knows, what it wants */
    const char *mode;  /* the permission mode, if the screen shows it */
} ScreenReading;

typedef struct {
    const char *kind;
    const char *program;
    const char *name;

    /* Completes the command, and names the transcript that it will write. */
    void (*launch)(Feed *feed, Launch *launch);

    void (*on_hook)(Feed *feed, const json_t *payload);
    void (*on_status)(Feed *feed, const json_t *payload);
    void (*on_ask)(Feed *feed, const char *key, const json_t *payload);
    /* `transcript` is the file's entry in transcripts_followed(). */
    void (*on_record)(Feed *feed, json_t *transcript, const char *line, gsize length);

    /* A file in which the process reports on itself, and what to make of it. */
    char *(*report_path)(const Feed *feed, gint64 pid);
    void (*on_report)(Feed *feed, const json_t *report);

    /* `screen` is the engine's. */
    ScreenReading (*screen_read)(const json_t *screen);

    /* What the hook that holds an ask prints for an answer. */
    json_t *(*ask_reply)(Feed *feed, const json_t *payload, const json_t *outcome);
    /* The keys that give the answer, one write each. NULL unless the screen shows this ask. */
    GStrv (*ask_keys)(const json_t *ask, const json_t *input, const json_t *outcome,
                      const json_t *screen);

    /* The text as it will be sent. With `plain`, nothing in it acts as a command or attachment. */
    char *(*prompt_prepare)(const char *text, const json_t *attachments, bool plain);
    /* Whether the CLI may run it itself, with no acknowledgement. */
    bool (*prompt_is_command)(const char *text);
    char *(*prompt_keys)(const char *text);
    const char *clear_keys; /* repeated until the box is empty */
    const char *submit_keys;
    const char *stop_keys;
} Agent;

/* NULL for a kind of session that is a plain terminal. */
const Agent *agent_find(const char *kind);
