#include "backend/worker/host_calls.h"
#include "backend/worker/routes/routes.h"
#include "backend/worker/sql.h"

#define ATTACHMENTS_MAX 20
#define FIELD_ATTACHMENTS \
    FIELD_UUID("attachments", .optional = true, .list_of = ATTACHMENTS_MAX, .doc = "Ids of uploads")

static bool prompt_reply(Request *req, G_GNUC_UNUSED json_t *result, G_GNUC_UNUSED GError **error)
{
    return request_reply(req, req->kept);
}

static bool prompt_send(Request *req, GError **error)
{
    req->kept = sql_change(req, "api.prompt_send", req->args, error);
    if (!req->kept || !field_bool(req->args, "interrupt"))
        return req->kept && prompt_reply(req, NULL, error);

    g_autoptr(json_t) args = json_pack("{s:s}", "session", field_str(req->kept, "session_id"));
    g_autoptr(json_t) place = sql_read(req, "api.session_place", args, error);
    if (!place)
        return false;
    g_autofree char *once = request_once(req);
    field_set_str(args, "once", once);
    field_set_str(args, "for_prompt", field_str(req->kept, "id"));
    return host_call(req, (HostCall){ field_str(place, "host_id"), PART_CONDUCTOR, "interrupt",
                                      g_steal_pointer(&args), prompt_reply });
}

const Route prompt_routes[] = {
    { .method = HTTP_POST,
      .path = "/sessions/{session}/prompts",
      .summary = "Queue a prompt; an ended session is resumed for it",
      .access = ACCESS_USER_OR_LINK,
      .body = FIELDS(
          FIELD_TEXT("text", 0, PROMPT_CHARS_MAX, .doc = "May be empty if there are attachments"),
          FIELD_ATTACHMENTS, FIELD_TIME("send_at", .optional = true)),
      .reply = "Prompt",
      .creates = true,
      .sql = "api.prompt_add" },
    { .method = HTTP_GET,
      .path = "/sessions/{session}/prompts",
      .summary = "List prompts in the queue's order",
      .access = ACCESS_USER,
      .query = FIELDS(PAGE_FIELDS, FIELD_BOOL("waiting", .optional = true,
                                              .doc = "Only the scheduled, queued and failed ones")),
      .reply = "Prompt",
      .list = true,
      .sql = "api.prompt_list" },
    { .method = HTTP_DELETE,
      .path = "/prompts/{prompt}",
      .summary = "Cancel a prompt that has not been sent, or dismiss a failed one",
      .access = ACCESS_USER,
      .reply = "Prompt",
      .sql = "api.prompt_cancel" },
    { .method = HTTP_PATCH,
      .path = "/prompts/{prompt}",
      .summary = "Edit a prompt that has not been sent",
      .access = ACCESS_USER,
      .body = FIELDS(FIELD_TEXT("text", 0, PROMPT_CHARS_MAX, .optional = true), FIELD_ATTACHMENTS),
      .reply = "Prompt",
      .sql = "api.prompt_change" },
    { .method = HTTP_POST,
      .path = "/prompts/{prompt}/reorder",
      .summary = "Give a waiting prompt another place in its queue",
      .access = ACCESS_USER,
      .body = FIELDS(FIELD_UUID("before", .optional = true,
                                .doc = "Another waiting prompt. Without it, the end")),
      .reply = "Prompt",
      .sql = "api.prompt_reorder" },
    { .method = HTTP_POST,
      .path = "/prompts/{prompt}/move",
      .summary = "Cancel a waiting prompt and queue it in another session, under a new id",
      .access = ACCESS_USER,
      .body = FIELDS(FIELD_UUID("session_id")),
      .reply = "Prompt",
      .creates = true,
      .sql = "api.prompt_move" },
    { .method = HTTP_POST,
      .path = "/prompts/{prompt}/send",
      .summary = "Make a queued, scheduled or failed prompt the next to go",
      .access = ACCESS_USER,
      .body =
          FIELDS(FIELD_BOOL("interrupt", .optional = true, .doc = "Stop the running turn for it")),
      .reply = "Prompt",
      .handler = prompt_send },
    { .method = HTTP_POST,
      .path = "/items/{item}/retry",
      .summary = "Send a failed turn's prompt again, once. The item is the turn's end",
      .access = ACCESS_USER,
      .reply = "Prompt",
      .creates = true,
      .sql = "api.turn_retry" },
    { 0 },
};
