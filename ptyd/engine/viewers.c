#include "ptyd/engine/viewers.h"

#include "ptyd/engine/frames.h"
#include "ptyd/engine/keys.h"

#include <string.h>

static GHashTable *by_ticket;
static guint sweep_timer;

Viewer *viewer_find(const char *ticket, GError **error)
{
    Viewer *viewer = by_ticket ? g_hash_table_lookup(by_ticket, ticket) : NULL;
    if (viewer && viewer->seat->lease_end > g_get_monotonic_time())
        return viewer;
    return fail(error, ERROR_NOT_FOUND, "The terminal's ticket has expired. Attach again");
}

static void viewer_free(Viewer *viewer)
{
    g_hash_table_remove(by_ticket, viewer->seat->ticket);
    viewer->pty->viewers = g_list_remove(viewer->pty->viewers, viewer);
    keys_clear(viewer);
    viewer->seat->lease_end = 0;
    g_queue_clear(&viewer->unacked);
    g_free(viewer);
}

void viewer_close(Viewer *viewer, const char *reason)
{
    frames_close(viewer, reason);
    viewer_free(viewer);
}

void viewer_detach(Viewer *viewer)
{
    Seat *seat = viewer->seat;
    viewer_free(viewer);
    seat->ticket[0] = '\0';
}

static GList *viewers_list(void)
{
    return by_ticket ? g_hash_table_get_values(by_ticket) : NULL;
}

void viewers_revoke(const char *user_id)
{
    g_autoptr(GList) viewers = viewers_list();
    for (GList *link = viewers; link; link = link->next) {
        Viewer *viewer = link->data;
        if (*user_id && g_ascii_strcasecmp(viewer->seat->user_id, user_id) == 0)
            viewer_close(viewer, "revoked");
    }
}

static gboolean on_sweep(G_GNUC_UNUSED void *data)
{
    gint64 now = g_get_monotonic_time();
    g_autoptr(GList) viewers = viewers_list();
    for (GList *link = viewers; link; link = link->next) {
        Viewer *viewer = link->data;
        if (viewer->seat->lease_end <= now || keys_are_stuck(viewer, now))
            viewer_close(viewer, "expired");
    }
    if (viewers)
        return G_SOURCE_CONTINUE;
    sweep_timer = 0;
    return G_SOURCE_REMOVE;
}

static Viewer *viewer_new(Pty *pty, Seat *seat)
{
    Viewer *viewer = g_new(Viewer, 1);
    *viewer = (Viewer){ .pty = pty, .seat = seat, .need = NEEDS_EVERYTHING };
    pty->viewers = g_list_prepend(pty->viewers, viewer);
    if (!by_ticket)
        by_ticket = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(by_ticket, seat->ticket, viewer);
    if (!sweep_timer)
        sweep_timer = g_timeout_add_seconds(1, on_sweep, NULL);
    return viewer;
}

void viewers_restore(Pty *pty)
{
    for (guint index = 0; index < pty->memory->seat_count; index++) {
        Seat *seat = &pty->memory->seats[index];
        /* Keys that were held are gone, and later ones would wait for them in vain. */
        if (seat->holds_keys)
            seat->lease_end = 0;
        if (seat->lease_end)
            viewer_new(pty, seat);
    }
}

/* A viewer that slept through the end of its lease goes on counting where it was. */
static Seat *seat_of_ticket(Memory *memory, const char *ticket)
{
    for (guint index = 0; index < memory->seat_count; index++) {
        if (strcmp(memory->seats[index].ticket, ticket) == 0)
            return &memory->seats[index];
    }
    return NULL;
}

/* Takes a seat that still remembers a viewer only when there is no other. */
static Seat *seat_vacant(Memory *memory)
{
    Seat *seat = seat_of_ticket(memory, "");
    if (!seat && memory->seat_count < VIEWERS_MAX)
        seat = &memory->seats[memory->seat_count++];
    for (guint index = 0; !seat && index < memory->seat_count; index++) {
        if (!memory->seats[index].lease_end)
            seat = &memory->seats[index];
    }
    return seat;
}

/* Watchers must not be able to keep out those who may type. */
static Seat *seat_of_evicted_watcher(Pty *pty)
{
    for (GList *link = pty->viewers; link; link = link->next) {
        Viewer *viewer = link->data;
        Seat *seat = viewer->seat;
        if (!seat->can_type) {
            viewer_close(viewer, "expired");
            return seat;
        }
    }
    return NULL;
}

static Seat *seat_take(Pty *pty, const Lease *lease, GError **error)
{
    Seat *seat = seat_of_ticket(pty->memory, lease->ticket);
    if (seat)
        return seat;
    seat = seat_vacant(pty->memory);
    if (!seat && lease->can_type)
        seat = seat_of_evicted_watcher(pty);
    if (!seat)
        return fail(error, ERROR_THROTTLED, "This terminal already has %d viewers", VIEWERS_MAX);
    *seat = (Seat){ 0 };
    g_strlcpy(seat->ticket, lease->ticket, sizeof seat->ticket);
    return seat;
}

Viewer *viewer_attach(Pty *pty, const Lease *lease, GError **error)
{
    if (strlen(lease->ticket) > TICKET_CHARS_MAX || strlen(lease->topic) > TOPIC_BYTES_MAX)
        return fail(error, ERROR_INVALID, "The ticket or the topic is too long");
    Viewer *viewer = by_ticket ? g_hash_table_lookup(by_ticket, lease->ticket) : NULL;
    if (viewer && viewer->pty != pty)
        return fail(error, ERROR_CONFLICT, "The ticket belongs to another terminal");
    Seat *seat = seat_take(pty, lease, error);
    if (!seat)
        return NULL;
    if (!viewer)
        viewer = viewer_new(pty, seat);

    /* Frames on the old topic may never have arrived. */
    if (strcmp(seat->topic, lease->topic) != 0)
        frames_start_over(viewer);
    g_strlcpy(seat->topic, lease->topic, sizeof seat->topic);
    g_strlcpy(seat->viewer, lease->viewer, sizeof seat->viewer);
    g_strlcpy(seat->user_id, lease->user_id ? lease->user_id : "", sizeof seat->user_id);
    seat->can_type = lease->can_type;
    seat->lease_end = g_get_monotonic_time() + VIEWER_LEASE_SECONDS * G_TIME_SPAN_SECOND;
    return viewer;
}
