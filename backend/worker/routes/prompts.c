#include "backend/worker/routes/routes.h"

const Route prompt_routes[] = {
    { .method = HTTP_POST,
      .path = "/sessions/{session}/prompts",
      .summary = "Queue a prompt; an ended session is resumed for it",
      .access = ACCESS_USER_OR_LINK,
      .body =
          FIELDS(FIELD_TEXT("text", 1, PROMPT_CHARS_MAX), FIELD_TIME("send_at", .optional = true)),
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
    { 0 },
};
