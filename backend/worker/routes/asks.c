#include "backend/worker/routes/routes.h"

#define ANSWER_CHARS_MAX 20000
#define QUESTIONS_MAX 20

const Route ask_routes[] = {
    { .method = HTTP_GET,
      .path = "/sessions/{session}/asks",
      .summary = "List the open permissions, questions and plans",
      .access = ACCESS_ANY_CALLER,
      .query = FIELDS(PAGE_FIELDS),
      .reply = "Ask",
      .list = true,
      .sql = "api.ask_list" },
    { .method = HTTP_POST,
      .path = "/asks/{ask}/answer",
      .summary = "Answer an ask; the first answer wins",
      .access = ACCESS_USER_OR_LINK,
      .body =
          FIELDS(FIELD_CHOICE("decision", CHOICES("allow", "allow_session", "remember", "deny")),
                 FIELD_TEXT("message", 0, ANSWER_CHARS_MAX, .optional = true),
                 FIELD_TEXT("answers", 1, ANSWER_CHARS_MAX, .optional = true,
                            .map_of = QUESTIONS_MAX, .doc = "Each question's text to its answer")),
      .reply = "Ask",
      .sql = "api.ask_answer" },
    { 0 },
};
