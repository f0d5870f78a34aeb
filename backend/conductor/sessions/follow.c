#include "backend/conductor/sessions/follow.h"

#include "backend/conductor/conversation/calls.h"
#include "backend/conductor/conversation/steps.h"
#include "backend/conductor/conversation/text.h"
#include "backend/conductor/conversation/transcripts.h"
#include "backend/conductor/conversation/turns.h"
#include "backend/conductor/host.h"
#include "backend/conductor/links/bridges.h"
#include "backend/conductor/links/ptyd.h"
#include "backend/conductor/sessions/save.h"

#include <string.h>

#define READ_BYTES (512 * 1024)
/* A longer line is kept, but not shown. */
#define LINE_BYTES_MAX (32 * 1024 * 1024)
#define REPORT_BYTES_MAX (64 * 1024)
/* Read again each time, to notice that the agent has rewritten the end of its file. */
#define TAIL_BYTES 256
/* Watches fail silently on network file systems and past the kernel's limits. */
#define POLL_BUSY_MS 500
#define POLL_IDLE_MS 5000
#define RETRY_MS 200
/* A subagent's last records can land after the news of its end. */
#define LAST_RECORDS_MS 1000

typedef struct {
    Session *session;
    char *key; /* NULL for the report */
    char *path;
    char *conversation_id;
    gint64 offset;
    GBytes *tail; /* the bytes just before `offset` */
    gsize limit;
    bool is_watched, is_dirty, is_reading, is_retiring, is_closed;
    gint64 read_ms, retry_ms, done_ms;
} File;

struct Follow {
    GPtrArray *files;
    bool has_caught_up;
};

static void file_clear(void *data)
{
    File *file = data;
    session_unref(file->session);
    g_free(file->key);
    g_free(file->path);
    g_free(file->conversation_id);
    g_bytes_unref(file->tail);
}

static void file_unref(File *file)
{
    g_rc_box_release_full(file, file_clear);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(File, file_unref)

static void file_call(const File *file, const char *name)
{
    bridge_call(file->session->owner_id, name, json_pack("{s:s}", "path", file->path), NULL, NULL,
                NULL);
}

static void file_close(void *data)
{
    File *file = data;
    if (file->is_watched)
        file_call(file, "unwatch");
    file->is_closed = true;
    file_unref(file);
}

static File *file_add(Session *session, const char *key, const char *path)
{
    File *file = g_rc_box_new(File);
    *file = (File){ session_ref(session),
                    g_strdup(key),
                    g_strdup(path),
                    .tail = g_bytes_new(NULL, 0),
                    .limit = key ? READ_BYTES : REPORT_BYTES_MAX,
                    .is_dirty = true };
    g_ptr_array_add(session->follow->files, file);
    return file;
}

static File *file_find(const Session *session, const char *key)
{
    for (guint index = 0; index < session->follow->files->len; index++) {
        File *file = session->follow->files->pdata[index];
        if (g_strcmp0(file->key, key) == 0)
            return file;
    }
    return NULL;
}

static void file_seek(File *file, gint64 offset, const char *before, gsize length)
{
    gsize kept = MIN(length, TAIL_BYTES);
    file->offset = offset;
    g_bytes_unref(file->tail);
    file->tail = g_bytes_new(before + length - kept, kept);
}

static void lines_apply(File *file, json_t *transcript, const char *bytes, gsize length)
{
    Session *session = file->session;
    Feed *feed = &session->feed;
    g_autofree char *parent = g_strdup(field_str(transcript, "parent"));
    feed->parent = parent;
    for (const char *line = bytes, *end; (end = memchr(line, '\n', bytes + length - line));
         line = end + 1) {
        gint64 turn = turn_number(feed, false);
        steps_begin_line(feed, file->conversation_id, file->offset + (line - bytes), end - line);
        session->agent->on_record(feed, transcript, line, end - line);
        if (turn_number(feed, false) != turn)
            field_set_int(transcript, "turn_start", file->offset + (end + 1 - bytes));
    }
    feed->parent = NULL;
    session->heard_ms = feed->now_ms;
    session_keep_transcript(session, file->conversation_id, file->offset, bytes, length);
    file_seek(file, file->offset + length, bytes, length);
}

/* The file no longer ends as it did. Reading records again changes no item. */
static void file_rewind(File *file, json_t *transcript, gint64 size)
{
    gint64 start = field_int(transcript, "turn_start");
    if (size >= start && start < file->offset) {
        /* An agent may take back records of the running turn. */
        session_keep_transcript(file->session, file->conversation_id, start, "", 0);
        file_seek(file, start, "", 0);
        file->is_dirty = true;
        return;
    }
    /* Otherwise it is another file now. What was kept stays, and this one is read from its start.
     */
    feed_op(&file->session->feed,
            json_pack("{s:s, s:s}", "op", "set_aside", "conversation", file->conversation_id));
    json_object_del(transcript, "turn_start");
    g_ptr_array_remove(file->session->follow->files, file);
}

static void transcript_take(File *file, const Message *reply)
{
    g_autoptr(json_t) transcript = json_incref(transcripts_find(&file->session->feed, file->key));
    gsize size, tail_size;
    const char *bytes = g_bytes_get_data(reply->payload, &size);
    const char *tail = g_bytes_get_data(file->tail, &tail_size);
    if (size < tail_size || (tail_size > 0 && memcmp(bytes, tail, tail_size) != 0)) {
        file_rewind(file, transcript, field_int(reply->json, "size"));
        return;
    }
    if (size == tail_size)
        return;

    const char *fresh = bytes + tail_size;
    const char *last = memrchr(fresh, '\n', size - tail_size);
    bool is_full = size >= file->limit;
    file->is_dirty |= is_full;
    if (last || size >= LINE_BYTES_MAX)
        lines_apply(file, transcript, fresh, last ? (gsize)(last + 1 - fresh) : size - tail_size);
    file->limit = is_full && !last ? MIN(file->limit * 4, LINE_BYTES_MAX) : READ_BYTES;
}

static void report_take(const File *file, const Message *reply)
{
    gsize size;
    const char *bytes = g_bytes_get_data(reply->payload, &size);
    g_autoptr(json_t) report = size > 0 ? agent_json_parse(bytes, size) : NULL;
    if (report)
        file->session->agent->on_report(&file->session->feed, report);
}

static void on_read(Message *reply, const GError *error, void *data)
{
    g_autoptr(File) file = data;
    if (file->is_closed)
        return;
    file->is_reading = false;
    session_touch(file->session);
    if (error && error_code(error) == ERROR_UNAVAILABLE) {
        file->is_dirty = true;
        file->is_watched = false;
        file->retry_ms = file->session->feed.now_ms + RETRY_MS;
    } else if (reply && file->key) {
        transcript_take(file, reply);
    } else if (reply) {
        report_take(file, reply);
    }
}

static void file_step(File *file)
{
    gint64 now = file->session->feed.now_ms;
    bool is_active =
        session_is_busy(file->session) || field_bool(file->session->row, "has_prompts");
    file->is_dirty |= now > file->read_ms + (is_active ? POLL_BUSY_MS : POLL_IDLE_MS);
    if (!file->is_dirty || file->is_reading || now < file->retry_ms)
        return;
    if (!file->is_watched)
        file_call(file, "watch");
    file->is_watched = file->is_reading = true;
    file->is_dirty = false;
    file->read_ms = now;
    json_t *args = json_pack("{s:s, s:I, s:I}", "path", file->path, "offset",
                             (json_int_t)(file->offset - g_bytes_get_size(file->tail)), "limit",
                             (json_int_t)file->limit);
    bridge_call(file->session->owner_id, "file_read", args, NULL, on_read, g_rc_box_acquire(file));
}

json_t *follow_open_kept(const Session *session, const json_t *transcript, GError **error)
{
    json_t *args = json_pack("{s:s, s:s, s:s, s:i}", "session", session->id, "key",
                             field_str(transcript, "key"), "path", field_str(transcript, "path"),
                             "tail_bytes", TAIL_BYTES);
    return host_sql("conversation_open", args, error);
}

static File *transcript_open(Session *session, const json_t *transcript)
{
    File *file = file_find(session, field_str(transcript, "key"));
    if (file && field_is(transcript, "path", file->path))
        return file;
    /* What is kept is where reading goes on, so nothing may still wait to be saved. */
    if (json_array_size(session->feed.ops) > 0) {
        session_touch(session);
        return NULL;
    }
    g_ptr_array_remove(session->follow->files, file);
    g_autoptr(json_t) kept = follow_open_kept(session, transcript, NULL);
    if (!kept)
        return NULL;

    file = file_add(session, field_str(transcript, "key"), field_str(transcript, "path"));
    file->conversation_id = g_strdup(field_str(kept, "id"));
    gsize length;
    g_autofree char *tail = (char *)g_base64_decode(field_str_or(kept, "tail", ""), &length);
    file_seek(file, field_int(kept, "length"), tail, length);
    return file;
}

/* A file that will not grow is read once more first. Returns whether it is gone. */
static bool transcript_retire(Session *session, File *file, const json_t *transcript)
{
    gint64 now_ms = session->feed.now_ms;
    file->done_ms = field_bool(transcript, "done") ? file->done_ms ?: now_ms : 0;
    bool is_done = file->done_ms && now_ms - file->done_ms >= LAST_RECORDS_MS;
    file->is_dirty |= is_done && !file->is_retiring;
    file->is_retiring = is_done;
    if (!is_done || file->is_dirty || file->is_reading)
        return false;
    calls_end_below(&session->feed, field_str(transcript, "parent"));
    g_ptr_array_remove(session->follow->files, file);
    return true;
}

void follow_step(Session *session)
{
    json_t *followed = transcripts_followed(&session->feed);
    const json_t *current = transcripts_current(&session->feed);
    bool has_earlier = false;
    for (size_t index = 0; index < json_array_size(followed); index++) {
        const json_t *transcript = json_array_get(followed, index);
        /* The conversation before a clear is read to its end before the next begins. */
        File *file =
            transcript == current && has_earlier ? NULL : transcript_open(session, transcript);
        if (file && transcript_retire(session, file, transcript)) {
            json_array_remove(followed, index--);
            continue;
        }
        has_earlier |= !field_str(transcript, "parent");
        if (file)
            file_step(file);
    }

    gint64 pid = field_int(ptyd_process(session->pty_id), "pid");
    File *report = file_find(session, NULL);
    if (!report && pid) {
        g_autofree char *path = session->agent->report_path(&session->feed, pid);
        report = file_add(session, NULL, path);
    }
    if (report)
        file_step(report);
    session->follow->has_caught_up |= follow_is_idle(session);
}

bool follow_is_idle(const Session *session)
{
    size_t index;
    json_t *transcript;
    json_array_foreach(transcripts_followed(&session->feed), index, transcript) {
        const File *file = file_find(session, field_str(transcript, "key"));
        if (!file || file->is_dirty || file->is_reading)
            return false;
    }
    return true;
}

bool follow_has_caught_up(const Session *session)
{
    return session->follow->has_caught_up;
}

void follow_note_change(Session *session, const char *path)
{
    for (guint index = 0; index < session->follow->files->len; index++) {
        File *file = session->follow->files->pdata[index];
        if (path && strcmp(file->path, path) != 0)
            continue;
        file->is_dirty = true;
        file->is_watched &= path != NULL;
        session_touch(session);
    }
}

void follow_init(Session *session)
{
    session->follow = g_new0(Follow, 1);
    session->follow->files = g_ptr_array_new_with_free_func(file_close);
}

void follow_free(Session *session)
{
    g_ptr_array_unref(session->follow->files);
    g_clear_pointer(&session->follow, g_free);
}
