#include "backend/worker/streams/caller.h"

static GHashTable *callers_table(void)
{
    static GHashTable *callers;
    if (!callers)
        callers = g_hash_table_new(g_str_hash, g_str_equal);
    return callers;
}

Caller *caller_find(const char *credential_id)
{
    return g_hash_table_lookup(callers_table(), credential_id);
}

Caller *caller_acquire(const json_t *identity)
{
    Caller *caller = caller_find(field_str(identity, "credential_id"));
    if (!caller) {
        caller = g_new0(Caller, 1);
        caller->credential_id = g_strdup(field_str(identity, "credential_id"));
        caller->user_id = g_strdup(field_str(identity, "user_id"));
        caller->reach = field_int(identity, "reach");
        caller->sights = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_hash_table_insert(callers_table(), caller->credential_id, caller);
    }
    caller->stream_count++;
    return caller;
}

void caller_release(Caller *caller)
{
    if (--caller->stream_count > 0)
        return;
    g_hash_table_remove(callers_table(), caller->credential_id);
    g_hash_table_unref(caller->sights);
    g_free(caller->credential_id);
    g_free(caller->user_id);
    g_free(caller);
}

GStrv callers_list(void)
{
    g_autofree char **ids = (char **)g_hash_table_get_keys_as_array(callers_table(), NULL);
    return g_strdupv(ids);
}

Sight caller_sight(const Caller *caller, const char *session_id)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(caller->sights, session_id));
}

void caller_note_sight(Caller *caller, const char *session_id, Sight sight)
{
    g_hash_table_insert(caller->sights, g_strdup(session_id), GINT_TO_POINTER(sight));
}

void callers_forget_sights(void)
{
    GHashTableIter callers;
    g_hash_table_iter_init(&callers, callers_table());
    for (void *caller; g_hash_table_iter_next(&callers, NULL, &caller);)
        g_hash_table_remove_all(((Caller *)caller)->sights);
}
