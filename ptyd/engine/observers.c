#include "ptyd/engine/observers.h"

#define INTERVAL_MS 30
/* Past this many in one interval, signals are dropped and only the last title is told. */
#define NOTICES_PER_INTERVAL 32

void observers_add(Observers *observers, Channel *channel)
{
    if (!g_list_find(observers->channels, channel))
        observers->channels = g_list_prepend(observers->channels, channel);
}

void observers_remove(Observers *observers, Channel *channel)
{
    observers->channels = g_list_remove(observers->channels, channel);
}

void observers_clear(Observers *observers)
{
    g_clear_pointer(&observers->channels, g_list_free);
    g_clear_pointer(&observers->unsent_title, g_free);
    g_clear_handle_id(&observers->timer, g_source_remove);
}

static gboolean on_interval_end(void *data)
{
    Observers *observers = data;
    Observers before = *observers;
    *observers = (Observers){ .pty_id = before.pty_id, .channels = before.channels };
    g_autofree char *title = before.unsent_title;
    if (before.has_unsent_change)
        observers_changed(observers);
    if (title)
        observers_title(observers, title);
    return G_SOURCE_REMOVE;
}

/* Takes `details`. */
static void notice_send(Observers *observers, const char *name, json_t *details)
{
    g_autoptr(json_t) args = details;
    field_set_str(args, "pty", observers->pty_id);
    for (GList *link = observers->channels; link; link = link->next)
        channel_send(link->data, name, &(Message){ .json = args }, NULL, NULL);
    observers->notices_in_interval++;
    if (!observers->timer)
        observers->timer = g_timeout_add(INTERVAL_MS, on_interval_end, observers);
}

void observers_changed(Observers *observers)
{
    if (!observers->channels)
        return;
    if (observers->timer) {
        observers->has_unsent_change = true;
        return;
    }
    notice_send(observers, "changed", json_object());
}

void observers_title(Observers *observers, const char *title)
{
    if (!observers->channels)
        return;
    g_clear_pointer(&observers->unsent_title, g_free);
    if (observers->notices_in_interval < NOTICES_PER_INTERVAL)
        notice_send(observers, "title", json_pack("{s:o}", "title", json_text(title, -1)));
    else
        observers->unsent_title = g_strdup(title);
}

void observers_signal(Observers *observers, int number, const char *text)
{
    if (observers->channels && observers->notices_in_interval < NOTICES_PER_INTERVAL)
        notice_send(observers, "signal",
                    json_pack("{s:i, s:o}", "number", number, "text", json_text(text, -1)));
}
