#include "backend/conductor/agents/claude/request.h"
#include "backend/conductor/agents/claude/steps.h"
#include "backend/conductor/conversation/text.h"
#include "backend/worker/http/heavy.h"
#include "backend/worker/routes/routes.h"
#include "backend/worker/sql.h"

/* Far more than a context window's worth of records, which is all that one request draws on. */
#define REBUILD_BYTES_MAX (128 * 1024 * 1024)

static char *bytes_decode(const json_t *encoded, gsize *length)
{
    return (char *)g_base64_decode(json_string_value(encoded) ?: "", length);
}

static json_t *records_parse(const json_t *source)
{
    json_t *records = json_array();
    size_t index;
    json_t *encoded;
    json_array_foreach(json_object_get(source, "lines"), index, encoded) {
        gsize length;
        g_autofree char *line = bytes_decode(encoded, &length);
        json_array_append_new(records, agent_json_parse(line, length));
    }
    return records;
}

static bool step_records(Request *req, GError **error)
{
    if (!heavy_begin(req, error))
        return false;
    g_autoptr(json_t) source = sql_read(req, req->route->sql, req->args, error);
    if (!source)
        return false;
    g_autoptr(json_t) details = json_pack("{s:o}", "records", records_parse(source));
    claude_step_describe(details, field_str(source, "kind"));
    return request_reply(req, details);
}

static bool step_request(Request *req, GError **error)
{
    if (!heavy_begin(req, error))
        return false;
    g_autoptr(json_t) source = sql_read(req, req->route->sql, req->args, error);
    if (!source)
        return false;
    g_autoptr(json_t) records = records_parse(source);
    g_autoptr(Rebuild) rebuild = rebuild_new(records);
    g_autoptr(json_t) args = json_copy(req->args);

    gint64 end = field_int(source, "end");
    gint64 floor = MAX(end - REBUILD_BYTES_MAX, 0);
    for (bool needs_more = true; needs_more && end > floor;) {
        field_set_int(args, "end", end);
        g_autoptr(json_t) earlier = sql_read(req, "api.step_transcript", args, error);
        if (!earlier)
            return false;
        gsize length;
        g_autofree char *bytes = bytes_decode(json_object_get(earlier, "bytes"), &length);
        needs_more = length > 0 && rebuild_read(rebuild, bytes, length);
        end -= length;
    }
    g_autoptr(json_t) reply = rebuild_finish(rebuild);
    return request_reply(req, reply);
}

const Route trajectory_routes[] = {
    { .method = HTTP_GET,
      .path = "/sessions/{session}/steps",
      .summary = "Read a page of the trajectory, oldest first; the newest page by default",
      .access = ACCESS_USER,
      .query = FIELDS(
          PAGE_FIELDS, FIELD_UUID("after", .optional = true),
          FIELD_UUID("around", .optional = true, .doc = "A step, or an item of the chat"),
          FIELD_UUID("parent_id", .optional = true, .doc = "Read the subagent of this tool item"),
          FIELD_TEXT("q", 1, FIND_CHARS_MAX, .optional = true, .doc = "Only steps with this text"),
          FIELD_BOOL("tools", .optional = true, .doc = "False leaves out the tool calls"),
          FIELD_BOOL("folded", .optional = true, .doc = "Only the first step of each turn")),
      .reply = "StepPage",
      .sql = "api.step_list",
      .handler = heavy_search },
    { .method = HTTP_GET,
      .path = "/steps/{step}/records",
      .summary = "Read a step's whole text and its records in the transcript",
      .access = ACCESS_USER,
      .reply = "StepRecords",
      .sql = "api.step_records",
      .handler = step_records },
    { .method = HTTP_GET,
      .path = "/steps/{step}/request",
      .summary = "Rebuild the request behind a response of the model",
      .access = ACCESS_USER,
      .reply = "StepRequest",
      .sql = "api.step_response",
      .handler = step_request },
    { 0 },
};
