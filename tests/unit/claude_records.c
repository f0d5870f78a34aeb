/* The adapter on hooks and records in any order, and damaged in any way. */
#include "backend/conductor/agents/claude/claude.h"
#include "backend/conductor/conversation/calls.h"
#include "backend/conductor/conversation/steps.h"
#include "backend/conductor/conversation/text.h"
#include "backend/conductor/conversation/turns.h"

#include <string.h>

#define USER(id, content, rest) \
    "{'type':'user','uuid':'" id "','promptId':'p'," rest "'message':{'content':" content "}}"
#define ASSISTANT(id, block) \
    "{'type':'assistant','uuid':'" id "','message':{'content':[" block "]}}"
#define HOOK(event, rest) "{'hook_event_name':'" event "','prompt_id':'p'," rest "}"
#define PIECE(index, text) \
    HOOK("MessageDisplay", "'message_id':'m','index':" #index ",'delta':'" text "'")
#define RESULT(id, result)                                               \
    USER(id, "[{'type':'tool_result','tool_use_id':'t','content':'x'}]", \
         "'toolUseResult':" result ",")

#define QUEUED_END                                                              \
    "{'operation':'enqueue','content':'<task-notification><task-id>b</task-id>" \
    "<tool-use-id>t</tool-use-id><status>completed</status>'}"

static const char *const INPUTS[] = {
    HOOK("UserPromptSubmit", "'prompt':'hi'"),
    PIECE(0, "One\\n"),
    PIECE(1, "Two"),
    HOOK("PreToolUse", "'tool_name':'Bash','tool_use_id':'t','tool_input':{'command':'ls'}"),
    HOOK("PermissionRequest",
         "'tool_name':'Bash','tool_input':{'command':'ls'},"
         "'permission_suggestions':[{'type':'addRules','behavior':'allow',"
         "'rules':[{'toolName':'Bash'}]},{'type':'addDirectories','directories':['/']}]"),
    HOOK("PermissionRequest",
         "'tool_name':'AskUserQuestion','tool_input':{'questions':[{'question':'q'}]}"),
    HOOK("Interrupt", "'reason':'stop'"),
    USER("u1", "'hi'", ""),
    USER("u2", "'<command-name>/x</command-name><command-args>y</command-args>'", ""),
    USER("u3",
         "'<task-notification><task-id>b</task-id><status>failed</status><result>r</result>"
         "<summary>exit code 2</summary><output-file>/tasks/b.output</output-file>'",
         ""),
    USER("u4", "[{'type':'image','source':{'media_type':'image/png','data':'AA=='}}]", ""),
    ASSISTANT("a1", "{'type':'text','text':'One\\nTwo'}"),
    ASSISTANT("a2", "{'type':'tool_use','id':'t','name':'Bash','input':{'command':'ls'}}"),
    RESULT("r1", "{'structuredPatch':[{'oldStart':1,'lines':['+a','-b']}]}"),
    RESULT("r2", "{'backgroundTaskId':'b','backgroundOutputPath':'/tasks/b.output'}"),
    RESULT("r3", "{'agentId':'b','status':'async_launched'}"),
    RESULT("r4", "{'resumedAgentId':'b'}"),
    RESULT("r5", "{'agentId':'b','status':'teammate_spawned','name':'m'}"),
    RESULT("r6", "{'routing':{'target':'@m'}}"),
    USER("u5",
         "'Another Claude session sent a message:\\n<teammate-message teammate_id=\\'m\\'>\\n"
         "{\\'type\\':\\'idle_notification\\'}\\n</teammate-message>'",
         ""),
    QUEUED_END,
    "{'type':'system','uuid':'s','subtype':'turn_duration','durationMs':5}",
};

static char *input_text(const char *input)
{
    return g_strdelimit(g_strdup(input), "'", '"');
}

static void input_apply(Feed *feed, const char *text)
{
    g_autoptr(json_t) json = agent_json_parse(text, strlen(text));
    g_autoptr(json_t) transcript = json_object();
    g_autoptr(json_t) outcome = json_pack("{s:s}", "decision", "remember");
    if (field_is(json, "hook_event_name", "PermissionRequest")) {
        claude_on_ask(feed, "ask", json);
        json_decref(claude_ask_reply(feed, json, outcome));
    } else if (field_str(json, "hook_event_name")) {
        claude_on_hook(feed, json);
        claude_on_status(feed, json);
    } else {
        steps_begin_line(feed, "conversation", 0, strlen(text));
        claude_on_record(feed, transcript, text, strlen(text));
    }
}

/* Swaps one value somewhere inside for one of another type. */
static void value_damage(GRand *random, json_t *json)
{
    static const char *const odd[] = { "null", "7", "\"\"", "[]", "{}", "[null]", "true", "-1e99" };
    json_t *replacement =
        json_loads(odd[g_rand_int_range(random, 0, G_N_ELEMENTS(odd))], JSON_DECODE_ANY, NULL);
    while (json_array_size(json) > 0)
        json = json_array_get(json, g_rand_int_range(random, 0, json_array_size(json)));
    void *entry = json_object_iter(json);
    for (int skip = entry ? g_rand_int_range(random, 0, json_object_size(json)) : 0; skip > 0;
         skip--)
        entry = json_object_iter_next(json, entry);
    if (entry && g_rand_boolean(random))
        json_object_iter_set(json, entry, replacement);
    else if (entry)
        value_damage(random, json_object_iter_value(entry));
    json_decref(replacement);
}

static void test_damaged_input_leaves_a_small_state_that_can_end(void)
{
    for (guint32 seed = 0; seed < 150; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Feed feed;
        feed_init(&feed, NULL);
        for (int step = 0; step < 100; step++) {
            g_autofree char *text =
                input_text(INPUTS[g_rand_int_range(random, 0, G_N_ELEMENTS(INPUTS))]);
            g_autoptr(json_t) json = json_loads(text, 0, NULL);
            g_assert_nonnull(json);
            for (int count = g_rand_int_range(random, 0, 4); count > 0; count--)
                value_damage(random, json);
            g_autofree char *damaged = json_to_string(json);
            input_apply(&feed, damaged);
        }
        turn_abandon(&feed);
        calls_end(&feed, true);
        g_autofree char *state = json_to_string(feed.state);
        g_assert_false(turn_is_busy(&feed));
        g_assert_cmpuint(json_object_size(asks_open(&feed)), ==, 0);
        g_assert_cmpuint(strlen(state), <, 4096);
        feed_clear(&feed);
    }
}

static void test_a_task_ends_although_its_end_is_read_first(void)
{
    const char *const records[] = {
        QUEUED_END,
        ASSISTANT("a", "{'type':'tool_use','id':'t','name':'Agent','input':{}}"),
        RESULT("r", "{'agentId':'b','status':'async_launched'}"),
    };
    Feed feed;
    feed_init(&feed, NULL);
    for (gsize index = 0; index < G_N_ELEMENTS(records); index++) {
        g_autofree char *text = input_text(records[index]);
        input_apply(&feed, text);
    }
    g_assert_cmpint(field_int(feed.state, "agents_total"), ==, 1);
    g_assert_null(call_of_task(&feed, "b"));
    feed_clear(&feed);
}

/* The answers that the changes leave, as PostgreSQL would apply them. */
static json_t *answers_after(const Feed *feed)
{
    json_t *answers = json_object();
    size_t index;
    json_t *op;
    json_array_foreach(feed->ops, index, op) {
        const char *key = field_str(op, "key");
        if (field_is(op, "kind", "answer")) {
            json_object_del(answers, field_str_or(op, "was", ""));
            json_object_set(answers, key, json_object_get(op, "text"));
        } else if (field_is(op, "op", "append") && field_str(answers, key)) {
            json_object_set_new(
                answers, key, json_sprintf("%s%s", field_str(answers, key), field_str(op, "text")));
        }
    }
    return answers;
}

static void test_an_answer_shows_once_whatever_comes_first(void)
{
    const char *const parts[] = { PIECE(0, "One\\n"), PIECE(1, "Two"),
                                  ASSISTANT("a", "{'type':'text','text':'One\\nTwo'}") };
    const char *const orders[] = {
        "012", "021", "102", "120", "201", "210", "01", "10", "12", "2"
    };
    for (gsize index = 0; index < G_N_ELEMENTS(orders); index++) {
        Feed feed;
        feed_init(&feed, NULL);
        turn_begin(&feed, "p");
        for (const char *part = orders[index]; *part; part++) {
            g_autofree char *text = input_text(parts[*part - '0']);
            input_apply(&feed, text);
        }
        g_autoptr(json_t) answers = answers_after(&feed);
        g_assert_cmpuint(json_object_size(answers), ==, 1);
        g_assert_cmpstr(json_string_value(json_object_iter_value(json_object_iter(answers))), ==,
                        "One\nTwo");
        feed_clear(&feed);
    }
}

static void test_a_plan_finds_its_call_without_the_hook_between(void)
{
    const char *const parts[] = {
        ASSISTANT("a", "{'type':'tool_use','id':'t','name':'ExitPlanMode','input':{}}"),
        HOOK("PermissionRequest", "'tool_name':'ExitPlanMode','tool_input':{'plan':'# Plan'}"),
    };
    for (int first = 0; first < 2; first++) {
        Feed feed;
        feed_init(&feed, NULL);
        for (int step = 0; step < 2; step++) {
            g_autofree char *text = input_text(parts[(first + step) % 2]);
            input_apply(&feed, text);
        }
        g_assert_cmpstr(field_str(json_object_get(asks_open(&feed), "ask"), "call"), ==, "tool:t");
        feed_clear(&feed);
    }
}

static void test_what_postgresql_refuses_is_mended(void)
{
    const char text[] = "{\"a\":\"\\u0000 \\ud83e\\udd72 \\ud83e \\udd72 \\\\u0000 \xff\"}";
    g_autoptr(json_t) json = agent_json_parse(text, sizeof text - 1);
    g_assert_cmpstr(field_str(json, "a"), ==, "\ufffd 🥲 \ufffd \ufffd \\u0000 \ufffd");
}

static void test_large_whole_numbers_become_reals(void)
{
    const char text[] = "{\"a\":[-10000000000000000000,7,0.12345678901234567890],\"b\":"
                        "\"\\\"10000000000000000000\"}";
    g_autoptr(json_t) json = agent_json_parse(text, sizeof text - 1);
    g_autofree char *written = json_to_string(json);
    g_assert_cmpstr(written, ==,
                    "{\"a\":[-1e19,7,0.123456789012346],\"b\":\"\\\"10000000000000000000\"}");
    g_assert_cmpuint(json_count_values(text, sizeof text - 1), ==, 6);
}

static void test_a_cut_keeps_short_values_and_whole_characters(void)
{
    g_autoptr(GString) content = g_string_new("x");
    while (content->len < 9000)
        g_string_append(content, "项");
    g_autoptr(json_t) input = json_pack("{s:s, s:s}", "content", content->str, "file_path", "/a");
    g_autoptr(json_t) cut = json_cut(input, 1000);
    g_autoptr(json_t) uncut = json_cut(input, 10000);
    g_assert_cmpstr(field_str(cut, "file_path"), ==, "/a");
    g_assert_cmpuint(strlen(field_str(cut, "content")), <=, 1000);
    g_assert_true(g_utf8_validate(field_str(cut, "content"), -1, NULL));
    g_assert_true(uncut == input);
}

static void test_output_reads_as_it_last_looked(void)
{
    const char raw[] = "\033[1;31mred\033[m\r\n1%\r50%\r\033[Kdone\n\033]0;title\a\033(Bx\xff\033[";
    g_autofree char *text = text_from_output(raw, sizeof raw - 1);
    g_assert_cmpstr(text, ==, "red\ndone\nx\ufffd");

    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 5000; round++) {
        char noise[24];
        for (gsize at = 0; at < sizeof noise; at++)
            noise[at] = "\033\033[]\r\n\a;1m\xe9\xa1\xb9"[g_rand_int_range(random, 0, 14)];
        g_autofree char *plain = text_from_output(noise, sizeof noise);
        g_assert_true(g_utf8_validate(plain, -1, NULL));
        g_assert_null(strpbrk(plain, "\033\r"));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/claude/damaged-input", test_damaged_input_leaves_a_small_state_that_can_end);
    g_test_add_func("/claude/an-answer-shows-once", test_an_answer_shows_once_whatever_comes_first);
    g_test_add_func("/claude/early-end", test_a_task_ends_although_its_end_is_read_first);
    g_test_add_func("/claude/plan-finds-its-call",
                    test_a_plan_finds_its_call_without_the_hook_between);
    g_test_add_func("/claude/mended-json", test_what_postgresql_refuses_is_mended);
    g_test_add_func("/claude/large-numbers", test_large_whole_numbers_become_reals);
    g_test_add_func("/claude/cut", test_a_cut_keeps_short_values_and_whole_characters);
    g_test_add_func("/claude/output", test_output_reads_as_it_last_looked);
    return g_test_run();
}
