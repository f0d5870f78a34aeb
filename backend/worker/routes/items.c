#include "backend/worker/http/heavy.h"
#include "backend/worker/routes/routes.h"

const Route item_routes[] = {
    { .method = HTTP_GET,
      .path = "/sessions/{session}/items",
      .summary = "Read a page of the conversation, oldest first; the newest page by default",
      .access = ACCESS_ANY_CALLER,
      .query = FIELDS(
          PAGE_FIELDS, FIELD_UUID("before", .optional = true),
          FIELD_UUID("after", .optional = true), FIELD_UUID("around", .optional = true),
          FIELD_UUID("parent_id", .optional = true, .doc = "Read the subagent of this tool call")),
      .reply = "ItemPage",
      .sql = "api.item_list" },
    { .method = HTTP_GET,
      .path = "/items/{item}",
      .summary = "Read one item with nothing cut",
      .access = ACCESS_ANY_CALLER,
      .reply = "Item",
      .sql = "api.item_get" },
    { .method = HTTP_GET,
      .path = "/sessions/{session}/matches",
      .summary = "Find text in the whole conversation, in any letter case",
      .access = ACCESS_ANY_CALLER,
      .query = FIELDS(FIELD_TEXT("q", 1, FIND_CHARS_MAX),
                      FIELD_INT("around", 1, G_MAXINT32, .optional = true,
                                .doc = "The number of a match; by default the last")),
      .reply = "Matches",
      .sql = "api.match_list",
      .handler = heavy_search },
    { 0 },
};
