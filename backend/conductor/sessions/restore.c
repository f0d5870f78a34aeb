#include "backend/conductor/sessions/restore.h"

#include "backend/conductor/conversation/transcripts.h"
#include "backend/conductor/host.h"
#include "backend/conductor/links/bridges.h"
#include "backend/conductor/sessions/follow.h"

#define COMPARED_BYTES 1024

typedef struct {
    Session *session;
    Restored restored;
    json_t *kept; /* the conversation's id and length */
    gint64 offset;
} Restore;

static void restore_finish(Restore *restore, const GError *error)
{
    if (!restore->session->is_dropped)
        restore->restored(restore->session, error);
    session_unref(restore->session);
    json_decref(restore->kept);
    g_free(restore);
}

static void chunk_write(G_GNUC_UNUSED Message *reply, const GError *failure, void *data)
{
    Restore *restore = data;
    gint64 length = field_int(restore->kept, "length");
    if (failure || restore->offset >= length || restore->session->is_dropped) {
        restore_finish(restore, failure);
        return;
    }

    g_autoptr(GError) error = NULL;
    g_autofree char *offset = g_strdup_printf("%ld", restore->offset);
    DbParam params[] = { { field_str(restore->kept, "id") }, { offset } };
    g_autoptr(PGresult) result =
        db_query_binary(host.db, "SELECT host.transcript_read($1, $2)", params, 2, &error);
    if (result && PQgetisnull(result, 0, 0))
        fail(&error, ERROR_CONFLICT,
             "The conversation's file is gone, and its kept copy has a gap");
    if (error) {
        restore_finish(restore, error);
        return;
    }

    g_autoptr(GBytes) chunk = g_bytes_new(PQgetvalue(result, 0, 0), PQgetlength(result, 0, 0));
    gint64 start = restore->offset;
    restore->offset += g_bytes_get_size(chunk);
    const char *path = field_str(transcripts_current(&restore->session->feed), "path");
    json_t *args = json_pack("{s:s, s:I, s:b}", "path", path, "offset", (json_int_t)start, "last",
                             restore->offset >= length);
    bridge_call(restore->session->owner_id, "file_write", args, chunk, chunk_write, restore);
}

/* As after a power cut. A file that differs in any other way is not cterm's to overwrite. */
static bool file_is_cut_short(const Restore *restore, const Message *end, GError **error)
{
    json_int_t size = field_int(end->json, "size");
    if (size >= field_int(restore->kept, "length"))
        return false;
    gsize length;
    const guint8 *bytes = g_bytes_get_data(end->payload, &length);
    g_autofree char *tail = g_base64_encode(bytes, length);
    json_t *args = json_pack("{s:s, s:I, s:s}", "conversation", field_str(restore->kept, "id"),
                             "size", size, "tail", tail);
    g_autoptr(json_t) is_prefix = host_sql("transcript_starts_with", args, error);
    return json_is_true(is_prefix);
}

static void on_looked(Message *reply, const GError *failure, void *data)
{
    Restore *restore = data;
    if (restore->session->is_dropped || (failure && error_code(failure) != ERROR_NOT_FOUND)) {
        restore_finish(restore, failure);
        return;
    }
    g_autoptr(GError) error = NULL;
    restore->kept =
        follow_open_kept(restore->session, transcripts_current(&restore->session->feed), &error);
    if (restore->kept && (!reply || file_is_cut_short(restore, reply, &error)))
        chunk_write(NULL, NULL, restore);
    else
        restore_finish(restore, error);
}

void restore_transcript(Session *session, Restored restored)
{
    const json_t *current = transcripts_current(&session->feed);
    if (!field_bool(current, "resumable")) {
        restored(session, NULL);
        return;
    }
    Restore restore = { session_ref(session), restored };
    json_t *args = json_pack("{s:s, s:i, s:i}", "path", field_str(current, "path"), "offset",
                             -COMPARED_BYTES, "limit", COMPARED_BYTES);
    bridge_call(session->owner_id, "file_read", args, NULL, on_looked,
                g_memdup2(&restore, sizeof restore));
}
