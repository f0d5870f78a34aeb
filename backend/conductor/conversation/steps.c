#include "backend/conductor/conversation/steps.h"

#include "backend/conductor/conversation/text.h"
#include "backend/conductor/conversation/turns.h"

#define LABEL_CHARS 80
#define SUMMARY_CHARS 200

void steps_begin_line(Feed *feed, const char *conversation, gint64 start, gsize length)
{
    feed->line = (FeedLine){ conversation, start, length, turn_number(feed, false),
                             json_array_size(feed->ops) };
}

const json_t *steps_item_put(const Feed *feed, const char *kind)
{
    for (size_t index = feed->line.first_op; index < json_array_size(feed->ops); index++) {
        const json_t *op = json_array_get(feed->ops, index);
        if (field_is(op, "op", "put") && field_is(op, "kind", kind))
            return op;
    }
    return NULL;
}

static void line_set(json_t *op, const char *name, const char *text, glong characters)
{
    g_autofree char *line = text ? text_line(text, characters) : NULL;
    field_set_str(op, name, line);
}

static void number_set(json_t *op, const char *name, gint64 number)
{
    if (number > 0)
        field_set_int(op, name, number);
}

void step_put(Feed *feed, StepChange change)
{
    FeedLine *line = &feed->line;
    json_t *spans =
        change.spans ?: json_pack("[I, I]", (json_int_t)line->start, (json_int_t)line->length);
    json_t *op = json_pack("{s:s, s:s, s:s, s:o}", "op", "step", "key", change.key, "conversation",
                           line->conversation, "spans", spans);
    if (!op)
        return;
    line_set(op, "label", change.label, LABEL_CHARS);
    line_set(op, "summary", change.summary, SUMMARY_CHARS);
    line_set(op, "result", change.result, SUMMARY_CHARS);
    number_set(op, "began_ms", change.began_ms);
    number_set(op, "ended_ms", change.ended_ms);
    number_set(op, "input_tokens", change.input_tokens);
    number_set(op, "output_tokens", change.output_tokens);
    field_set_str(op, "item", change.item);
    if (change.failed)
        json_object_set_new(op, "failed", json_true());

    if (change.kind) {
        gint64 turn = turn_number(feed, false);
        field_set_str(op, "kind", change.kind);
        field_set_str(op, "parent", feed->parent);
        field_set_int(op, "turn", turn);
        field_set_int(op, "start", line->start);
        if (feed->parent ? g_str_equal(change.kind, "user") : turn != line->turn)
            json_object_set_new(op, "opens_turn", json_true());
        line->turn = turn;
    }
    feed_op(feed, op);
}
