#include "backend/conductor/sessions/registry.h"

#include "backend/conductor/host.h"
#include "backend/conductor/links/bridges.h"
#include "backend/conductor/links/ptyd.h"
#include "backend/conductor/sessions/asks.h"
#include "backend/conductor/sessions/delivery.h"
#include "backend/conductor/sessions/ending.h"
#include "backend/conductor/sessions/follow.h"
#include "backend/conductor/sessions/launch.h"
#include "backend/conductor/sessions/logs.h"
#include "backend/conductor/sessions/save.h"
#include "backend/conductor/sessions/status.h"
#include "backend/conductor/sessions/switching.h"
#include "backend/conductor/sessions/terminal.h"
#include "backend/hook/protocol.h"

#include <string.h>

#define TICK_MS 100
/* A bell can be lost, and scheduled prompts ring none. */
#define WORK_MS 500
#define EARLY_HOOKS_MAX 200

static GHashTable *by_id, *by_pty, *by_token;
static GHashTable *unloaded; /* ids whose rows are still to be read */
static guint flush_source;
static gint64 work_ms;
static guint swept_generation;

static gboolean on_flush_due(G_GNUC_UNUSED void *data)
{
    flush_source = 0;
    sessions_flush();
    return G_SOURCE_REMOVE;
}

/* From the loop, so that whatever else is ready shares the commit. */
static void flush_schedule(void)
{
    if (!flush_source)
        flush_source = g_idle_add_full(G_PRIORITY_DEFAULT, on_flush_due, NULL, NULL);
}

Session *sessions_find(const char *id)
{
    return g_hash_table_lookup(by_id, id);
}

static void settle_calls_finish(Session *session)
{
    g_autoptr(json_t) result = json_object();
    g_autoptr(GSList) calls = g_steal_pointer(&session->settle_calls);
    for (GSList *link = calls; link; link = link->next)
        call_finish(link->data, result, NULL);
}

static void session_drop(Session *session)
{
    session->is_dropped = true;
    settle_calls_finish(session);
    g_queue_clear_full(&session->early_hooks, (GDestroyNotify)hook_free);
    asks_free(session);
    delivery_free(session);
    follow_free(session);
    g_hash_table_remove(by_id, session->id);
    g_hash_table_remove(by_pty, session->pty_id);
    g_hash_table_remove(by_token, session->token_hash);
    session_unref(session);
}

Session *sessions_load(const char *id, GError **error)
{
    Session *session = sessions_find(id);
    g_autoptr(json_t) row =
        host_sql("session", json_pack("{s:s, s:b}", "session", id, "with_state", !session), error);
    if (!json_is_object(row))
        return NULL;

    if (session) {
        json_decref(session->row);
        session->row = g_steal_pointer(&row);
    } else {
        session = session_new(g_steal_pointer(&row));
        g_hash_table_insert(by_id, session->id, session);
        g_hash_table_insert(by_pty, session->pty_id, session);
        g_hash_table_insert(by_token, session->token_hash, session);
        asks_init(session);
        delivery_init(session);
        follow_init(session);
    }
    session->wants_row = false;
    session_touch(session);
    return session;
}

static void unloaded_add(const json_t *ids)
{
    size_t index;
    json_t *id;
    json_array_foreach(ids, index, id)
        g_hash_table_add(unloaded, g_strdup(json_string_value(id)));
}

static void work_claim(void)
{
    work_ms = host_now_ms();
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) ids = host_sql("work", json_object(), &error);
    if (error)
        host_warn("read the host's work", error);
    unloaded_add(ids);
    if (json_array_size(ids) > 0)
        bus_ring(host.bus, TOPIC_EVENTS);

    GHashTableIter waiting;
    g_hash_table_iter_init(&waiting, unloaded);
    bool is_reachable = !error;
    for (void *id; is_reachable && g_hash_table_iter_next(&waiting, &id, NULL);) {
        /* One session that cannot be read must not keep the others waiting. */
        g_clear_error(&error);
        sessions_load(id, &error);
        if (error)
            host_warn("read a session", error);
        else
            g_hash_table_iter_remove(&waiting);
        is_reachable = !error || error_code(error) != ERROR_UNAVAILABLE;
    }
}

static void hook_apply(Session *session, Hook *hook)
{
    const json_t *account = bridge_account(session->owner_id);
    if (field_int_or(account, "uid", -1) != hook->uid) {
        hook_reply(hook, NULL);
        return;
    }
    session->heard_ms = session->feed.now_ms;
    if (strcmp(hook->kind, HOOK_KIND_ASK) == 0) {
        asks_hold(session, hook);
        return;
    }
    if (strcmp(hook->kind, HOOK_KIND_STATUS) == 0)
        session->agent->on_status(&session->feed, hook->payload);
    else
        session->agent->on_hook(&session->feed, hook->payload);
    hook_free(hook);
}

static void agent_step(Session *session)
{
    follow_step(session);
    while (follow_has_caught_up(session) && session->early_hooks.length > 0)
        hook_apply(session, g_queue_pop_head(&session->early_hooks));
    terminal_step(session);
    if (!follow_has_caught_up(session))
        return;
    status_infer(session);
    asks_step(session);
    logs_step(session);
    switching_step(session);
    delivery_step(session);
    status_report(session);
}

static void session_step(Session *session)
{
    session->feed.now_ms = host_now_ms();
    if (!ptyd_is_connected() || session->is_launching || session->ending)
        return;
    if (field_bool(session->row, "closing"))
        json_object_set_new(feed_run(&session->feed), "closing", json_true());
    if (launch_is_due(session)) {
        launch_step(session);
    } else if (!session_is_running(session)) {
        ending_step(session);
    } else {
        launch_note_running(session);
        ending_request(session);
        if (session->agent)
            agent_step(session);
        else
            session_set(session, "status", "idle");
    }
}

static void saved_follow_up(Session *session)
{
    if (session->ending) {
        ptyd_forget(session->pty_id);
        /* It may have been started again. */
        g_hash_table_add(unloaded, g_strdup(session->id));
        session_drop(session);
        sessions_want_work();
        return;
    }
    if (session->wants_row)
        sessions_load(session->id, NULL);
    if (session_is_running(session) && !session->is_launching
        && !field_bool(session->row, "closing"))
        settle_calls_finish(session);
    launch_continue(session);
}

void sessions_flush(void)
{
    if (host_now_ms() >= work_ms + WORK_MS)
        work_claim();

    g_autoptr(GPtrArray) touched = g_ptr_array_new();
    GHashTableIter sessions;
    g_hash_table_iter_init(&sessions, by_id);
    for (Session *session; g_hash_table_iter_next(&sessions, NULL, (void **)&session);) {
        if (!session->is_touched)
            continue;
        session->is_touched = false;
        session_step(session);
        delivery_take_receipts(session);
        g_ptr_array_add(touched, session);
    }

    g_autoptr(GError) error = NULL;
    if (!sessions_save(touched, &error))
        host_warn("save sessions", error);
    for (guint index = 0; index < touched->len; index++) {
        Session *session = touched->pdata[index];
        if (!error || !session_has_changes(session)) {
            saved_follow_up(session);
            continue;
        }
        g_hash_table_add(unloaded, g_strdup(session->id));
        session_drop(session);
    }
}

void sessions_want_work(void)
{
    work_ms = 0;
    flush_schedule();
}

/* A conductor can die between saving a session's end and having the keeper forget it. */
static void strays_forget(void)
{
    if (!ptyd_is_connected() || g_hash_table_size(unloaded) > 0
        || swept_generation == ptyd_generation())
        return;
    swept_generation = ptyd_generation();
    g_auto(GStrv) ids = ptyd_process_ids();
    for (char **id = ids; *id; id++) {
        if (!g_hash_table_contains(by_pty, *id) && !field_bool(ptyd_process(*id), "running"))
            ptyd_forget(*id);
    }
}

static void sessions_touch_all(void)
{
    GHashTableIter sessions;
    g_hash_table_iter_init(&sessions, by_id);
    for (void *session; g_hash_table_iter_next(&sessions, NULL, &session);)
        session_touch(session);
    flush_schedule();
}

static gboolean on_tick(G_GNUC_UNUSED void *data)
{
    strays_forget();
    sessions_touch_all();
    return G_SOURCE_CONTINUE;
}

void sessions_init(const json_t *live)
{
    by_id = g_hash_table_new(g_str_hash, g_str_equal);
    by_pty = g_hash_table_new(g_str_hash, g_str_equal);
    by_token = g_hash_table_new(g_str_hash, g_str_equal);
    unloaded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sessions_on_touch(flush_schedule);
    unloaded_add(live);
    work_claim();
    g_timeout_add(TICK_MS, on_tick, NULL);
}

void sessions_on_hook(Hook *hook)
{
    Session *session = g_hash_table_lookup(by_token, hook->token_hash);
    if (!session || session->early_hooks.length >= EARLY_HOOKS_MAX) {
        hook_free(hook);
        return;
    }
    /* An ask that cannot be read gets no card, and so stays in the terminal. */
    if (!session->agent || !hook->payload) {
        hook_reply(hook, NULL);
        return;
    }
    session_touch(session);
    if (follow_has_caught_up(session) && session->early_hooks.length == 0)
        hook_apply(session, hook);
    else
        g_queue_push_tail(&session->early_hooks, hook);
}

void sessions_on_file_changed(const char *user_id, const char *path)
{
    GHashTableIter sessions;
    g_hash_table_iter_init(&sessions, by_id);
    for (Session *session; g_hash_table_iter_next(&sessions, NULL, (void **)&session);) {
        if (strcmp(session->owner_id, user_id) == 0)
            follow_note_change(session, path);
    }
}

void sessions_on_process_changed(void)
{
    sessions_touch_all();
}

void sessions_on_screen_changed(const char *pty_id)
{
    Session *session = g_hash_table_lookup(by_pty, pty_id);
    if (session)
        terminal_note_change(session);
}
