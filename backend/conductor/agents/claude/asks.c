/* Permissions, questions and plans all come as PermissionRequest, and are answered in its reply. */
#include "backend/conductor/agents/claude/claude.h"
#include "backend/conductor/agents/claude/grants.h"
#include "backend/conductor/agents/claude/tools.h"
#include "backend/conductor/conversation/calls.h"
#include "backend/conductor/conversation/text.h"
#include "backend/conductor/conversation/turns.h"

#include <string.h>

static const char *ask_kind(const json_t *payload)
{
    if (field_is(payload, "tool_name", "AskUserQuestion"))
        return "question";
    return field_is(payload, "tool_name", "ExitPlanMode") ? "plan" : "permission";
}

static void phrase_add(GString *out, const char *prefix, const char *text, const char *suffix)
{
    g_string_append_printf(out, "%s%s%s%s", out->len ? ", " : "", prefix, text, suffix);
}

/* Returns false for a kind of change that cterm cannot put into words, and so never makes. */
static bool suggestion_describe(const json_t *suggestion, GString *out)
{
    size_t index;
    json_t *entry;
    if (field_is(suggestion, "type", "setMode") && field_is(suggestion, "mode", "acceptEdits")) {
        phrase_add(out, "", "file edits and common file commands", "");
    } else if (field_is(suggestion, "type", "addDirectories")) {
        json_array_foreach(json_object_get(suggestion, "directories"), index, entry)
            phrase_add(out, "access to ", json_string_value(entry) ?: "", "");
    } else if (field_is(suggestion, "type", "addRules")
               && field_is(suggestion, "behavior", "allow")) {
        json_array_foreach(json_object_get(suggestion, "rules"), index, entry) {
            const char *content = field_str(entry, "ruleContent");
            g_autofree char *scope = content ? g_strdup_printf("(%s)", content) : NULL;
            phrase_add(out, scope ? "" : "every use of ", field_str_or(entry, "toolName", ""),
                       scope ? scope : "");
        }
    } else {
        return false;
    }
    return true;
}

/* The CLI's own suggestions for "don't ask again", with `words` for what they allow. */
static json_t *suggestions_get(const json_t *payload, bool only_lasting, GString *words)
{
    g_autoptr(json_t) for_plan = json_pack("[{s:s, s:s, s:s}]", "type", "setMode", "mode",
                                           "acceptEdits", "destination", "session");
    bool is_plan = strcmp(ask_kind(payload), "plan") == 0;
    json_t *usable = json_array();
    size_t index;
    json_t *suggestion;
    json_array_foreach(is_plan ? for_plan : json_object_get(payload, "permission_suggestions"),
                       index, suggestion) {
        if (only_lasting && field_is(suggestion, "destination", "session"))
            continue;
        if (!suggestion_describe(suggestion, words))
            continue;
        json_t *copy = json_copy(suggestion);
        if (!only_lasting)
            field_set_str(copy, "destination", "session");
        json_array_append_new(usable, copy);
    }
    return usable;
}

static void offer_add(json_t *data, const json_t *payload, const char *decision, bool is_lasting)
{
    g_autoptr(GString) words = g_string_new(NULL);
    g_autoptr(json_t) suggestions = suggestions_get(payload, is_lasting, words);
    if (words->len == 0)
        return;
    const char *span = " for the rest of this session";
    if (is_lasting)
        span = field_is(json_array_get(suggestions, 0), "destination", "userSettings")
                   ? " in every project, from now on"
                   : " in this project, from now on";
    json_object_set_new(data, decision, json_sprintf("Allows %s%s", words->str, span));
}

void claude_on_ask(Feed *feed, const char *key, const json_t *payload)
{
    const char *tool = field_str_or(payload, "tool_name", "a tool");
    const char *agent = field_str(payload, "agent_id");
    json_t *input = json_object_get(payload, "tool_input");
    json_t *data = json_pack("{s:s, s:s, s:o}", "ask", ask_kind(payload), "tool", tool, "input",
                             json_is_object(input) ? json_incref(input) : json_object());
    if (!field_is(data, "ask", "question")) {
        offer_add(data, payload, "allow_session", false);
        offer_add(data, payload, "remember", true);
    }
    if (agent)
        field_set_str(data, "agent", field_short(payload, "agent_type") ?: "");
    else
        turn_announce(feed, field_str(payload, "prompt_id"));

    g_autofree char *summary = tool_summary(tool, input);
    const char *question =
        field_str(json_array_get(json_object_get(input, "questions"), 0), "question");
    const char *text = field_is(data, "ask", "plan") ? "A plan to review" : question ?: summary;
    g_autofree char *signature = tool_signature(agent, tool, input);
    ask_open(feed, key, text, data, signature, agent != NULL);
}

static json_t *denial_new(const char *kind, const json_t *outcome)
{
    const char *message = field_str_or(outcome, "message", "");
    const char *lead = "The user denied this.";
    if (strcmp(kind, "question") == 0)
        lead = "The user wants to talk about these questions before answering.";
    if (strcmp(kind, "plan") == 0)
        lead = "The user wants the plan revised.";
    return json_pack("{s:s, s:s++}", "behavior", "deny", "message", lead,
                     *message ? " They said:\n" : "", message);
}

static json_t *approval_new(const json_t *payload, const json_t *outcome)
{
    json_t *decision = json_pack("{s:s}", "behavior", "allow");
    /* A question or a plan ignores an allow that does not repeat its input. */
    if (strcmp(ask_kind(payload), "permission") != 0) {
        json_t *input = json_copy(json_object_get(payload, "tool_input"));
        json_object_set(input, "answers", json_object_get(outcome, "answers"));
        json_object_set_new(decision, "updatedInput", input);
    }
    if (field_is(outcome, "decision", "allow"))
        return decision;

    g_autoptr(GString) words = g_string_new(NULL);
    g_autoptr(json_t) lasting = suggestions_get(payload, true, words);
    bool remembers = field_is(outcome, "decision", "remember") && json_array_size(lasting) > 0;
    json_object_set_new(decision, "updatedPermissions",
                        remembers ? json_incref(lasting) : suggestions_get(payload, false, words));
    return decision;
}

json_t *claude_ask_reply(Feed *feed, const json_t *payload, const json_t *outcome)
{
    json_t *decision = field_is(outcome, "decision", "deny")
                           ? denial_new(ask_kind(payload), outcome)
                           : approval_new(payload, outcome);
    grants_note(feed, json_object_get(decision, "updatedPermissions"));
    return json_pack("{s:{s:s, s:o}}", "hookSpecificOutput", "hookEventName", "PermissionRequest",
                     "decision", decision);
}
