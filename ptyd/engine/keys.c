#include "ptyd/engine/keys.h"

#include "ptyd/engine/input.h"

#define EARLY_CALLS_MAX 256
#define EARLY_BYTES_MAX (INPUT_BYTES_MAX / 2)
/* Skipping the gap could turn one command into another, so the viewer is closed instead. */
#define GAP_SECONDS_MAX 15

bool keys_are_stuck(const Viewer *viewer, gint64 now)
{
    return viewer->early_keys && now - viewer->gap_since > GAP_SECONDS_MAX * G_TIME_SPAN_SECOND;
}

void keys_clear(Viewer *viewer)
{
    g_clear_pointer(&viewer->early_keys, g_hash_table_unref);
    viewer->early_bytes = 0;
    viewer->seat->holds_keys = false;
}

static bool keys_hold(Viewer *viewer, gint64 seq, GBytes *keys, GError **error)
{
    if (viewer->early_keys && g_hash_table_contains(viewer->early_keys, &seq))
        return true;
    gint64 next = viewer->seat->last_seq + 1;
    gsize length = g_bytes_get_size(keys);
    if (seq - next > EARLY_CALLS_MAX || viewer->early_bytes + length > EARLY_BYTES_MAX)
        return fail(error, ERROR_CONFLICT, "seq %ld is too far ahead: the terminal waits for %ld",
                    seq, next);

    if (!viewer->early_keys) {
        viewer->early_keys = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free,
                                                   (GDestroyNotify)g_bytes_unref);
        viewer->gap_since = g_get_monotonic_time();
        viewer->seat->holds_keys = true;
    }
    g_hash_table_insert(viewer->early_keys, g_memdup2(&seq, sizeof seq), g_bytes_ref(keys));
    viewer->early_bytes += length;
    return true;
}

static void keys_queue(Viewer *viewer, GBytes *keys)
{
    gsize length = g_bytes_get_size(keys);
    if (length > 0)
        input_add(viewer->pty->memory, g_bytes_get_data(keys, NULL), length, NULL);
    viewer->seat->last_seq++;
}

static void keys_release(Viewer *viewer)
{
    viewer->gap_since = g_get_monotonic_time();
    while (viewer->early_keys) {
        gint64 next = viewer->seat->last_seq + 1;
        GBytes *keys = g_hash_table_lookup(viewer->early_keys, &next);
        if (!keys)
            return;
        keys_queue(viewer, keys);
        viewer->early_bytes -= g_bytes_get_size(keys);
        g_hash_table_remove(viewer->early_keys, &next);
        if (g_hash_table_size(viewer->early_keys) == 0)
            keys_clear(viewer);
    }
}

bool keys_accept(Viewer *viewer, gint64 seq, GBytes *keys, GError **error)
{
    if (!viewer->seat->can_type)
        return fail(error, ERROR_FORBIDDEN, "You may watch this terminal, but not type in it");
    if (seq <= viewer->seat->last_seq)
        return true;
    if (!pty_check_live(viewer->pty, error))
        return false;
    if (seq > viewer->seat->last_seq + 1)
        return keys_hold(viewer, seq, keys, error);

    /* The held keys were accepted already, so these go in only if those fit after them. */
    if (!input_check_room(viewer->pty->memory, g_bytes_get_size(keys) + viewer->early_bytes, error))
        return false;
    keys_queue(viewer, keys);
    keys_release(viewer);
    pty_type_queued(viewer->pty);
    return true;
}
