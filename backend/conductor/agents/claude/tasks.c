#include "backend/conductor/agents/claude/tasks.h"

#include "backend/conductor/agents/claude/tools.h"
#include "backend/conductor/conversation/calls.h"
#include "backend/conductor/conversation/logs.h"
#include "backend/conductor/conversation/text.h"
#include "backend/conductor/conversation/transcripts.h"

#include <string.h>

/* An agent that is older than these can still be resumed, but its card will not show it. */
#define AGENTS_REMEMBERED 40
#define REPORT_BYTES 16000
#define EARLY_ENDS_MAX 32
#define EARLY_END_BYTES_MAX (4L * REPORT_BYTES)
#define EXIT_CODE_WORDS "exit code "

static const char *task_id_at(const json_t *object, const char *name)
{
    const char *id = field_short(object, name);
    bool is_plain = id && *id && !strpbrk(id, "/.");
    return is_plain ? id : NULL;
}

/* Ids to { key, serial, runs }, and a team member's name. */
static json_t *agents_known(const Feed *feed)
{
    return state_part(feed->state, "agents");
}

static json_t *agent_add(Feed *feed, const char *id, const char *key)
{
    json_t *agents = agents_known(feed);
    if (json_object_get(agents, id))
        return json_object_get(agents, id);
    gint64 serial = field_int(feed->state, "agents_total") + 1;
    field_set_int(feed->state, "agents_total", serial);
    field_set_int(state_part(feed->patch, "stats"), "agents_total", serial);

    const char *known_id;
    json_t *known;
    void *next;
    json_object_foreach_safe(agents, next, known_id, known) {
        if (field_int(known, "serial") <= serial - AGENTS_REMEMBERED
            && !call_find(feed, field_str(known, "key")))
            json_object_del(agents, known_id);
    }
    json_object_set_new(agents, id,
                        json_pack("{s:s, s:I}", "key", key, "serial", (json_int_t)serial));
    return json_object_get(agents, id);
}

/* The id of the newest team member with this name. */
static const char *member_find(const Feed *feed, const char *name)
{
    const char *found = NULL;
    gint64 newest = 0;
    const char *id;
    json_t *agent;
    json_object_foreach(agents_known(feed), id, agent) {
        if (field_is(agent, "name", name) && field_int(agent, "serial") > newest) {
            newest = field_int(agent, "serial");
            found = id;
        }
    }
    return found;
}

/* The idle team member that a SendMessage result says it has written to. */
static const char *member_woken(const Feed *feed, const json_t *result)
{
    const char *target = field_str_or(json_object_get(result, "routing"), "target", "");
    const char *id = *target == '@' ? member_find(feed, target + 1) : NULL;
    return id && !call_of_task(feed, id) ? id : NULL;
}

static void agent_follow(Feed *feed, const char *id, const char *key, bool is_done)
{
    const char *main_path = field_str_or(transcripts_current(feed), "path", "");
    if (!g_str_has_suffix(main_path, ".jsonl"))
        return;
    int stem = strlen(main_path) - strlen(".jsonl");
    g_autofree char *path = g_strdup_printf("%.*s/subagents/agent-%s.jsonl", stem, main_path, id);
    transcripts_add_subagent(feed, id, path, key);
    if (is_done)
        json_object_set_new(transcripts_find(feed, id), "done", json_true());
}

static void report_add(Feed *feed, json_t *agent, const char *report)
{
    g_autoptr(json_t) whole = json_string(report);
    gint64 run = field_int(agent, "runs");
    field_set_int(agent, "runs", run + 1);
    feed_op(feed, json_pack("{s:s, s:s, s:I, s:o}", "op", "report", "key", field_str(agent, "key"),
                            "run", (json_int_t)run, "text", json_cut(whole, REPORT_BYTES)));
}

static void task_end(Feed *feed, const char *id, const char *status, const char *summary,
                     const char *report)
{
    g_autofree char *key = g_strdup(call_of_task(feed, id));
    if (!key)
        return;
    json_t *data = json_pack("{s:s}", "status", status);
    /* On its way out, the CLI reports each task that it stops. */
    if (strcmp(status, "stopped") == 0 && field_bool(feed_run(feed), "closing"))
        json_object_set_new(data, "with_session", json_true());
    call_add_duration(feed, key, data);
    const char *code = summary ? g_strrstr(summary, EXIT_CODE_WORDS) : NULL;
    json_t *agent = json_object_get(agents_known(feed), id);
    if (code && !agent)
        field_set_int(data, "exit_code", g_ascii_strtoll(code + strlen(EXIT_CODE_WORDS), NULL, 10));
    feed_put(feed, (ItemChange){ key, .data = data });

    if (agent)
        agent_follow(feed, id, key, true);
    if (agent && report)
        report_add(feed, agent, report);
    call_close(feed, key);
}

static void agent_resume(Feed *feed, const char *id, const char *by_key)
{
    const char *key = field_str(json_object_get(agents_known(feed), id), "key");
    if (!key)
        return;
    feed_put(feed, (ItemChange){
                       key, .data = json_pack("{s:s, s:n}", "status", "running", "with_session") });
    call_open(feed, key, "Agent", "");
    call_detach(feed, key, &(Task){ id, by_key, .is_agent = true });
    agent_follow(feed, id, key, false);
}

static bool agent_start(Feed *feed, const char *id, const char *key, const json_t *result,
                        json_t *data)
{
    json_t *agent = agent_add(feed, id, key);
    bool is_done = field_is(result, "status", "completed");
    field_set_str(data, "agent_id", id);
    if (field_is(result, "status", "teammate_spawned")) {
        field_set_str(agent, "name", field_short(result, "name"));
        field_set_str(data, "member", field_short(result, "name"));
    }
    /* What the model is told of the launch is of no use to a reader. */
    json_object_del(data, "output");
    agent_follow(feed, id, key, is_done);
    if (is_done) {
        g_autofree char *report = content_text(json_object_get(result, "content"));
        report_add(feed, agent, report);
    } else {
        call_detach(feed, key, &(Task){ id, key, .is_agent = true });
    }
    return !is_done;
}

/* Members may read this file, so it must be the task's own and no other of the account's. */
static void output_follow(Feed *feed, const char *key, const char *id, const char *path)
{
    g_autofree char *ending = g_strdup_printf("/tasks/%s.output", id);
    if (path && strlen(path) <= SHORT_BYTES_MAX && g_str_has_suffix(path, ending))
        log_follow(feed, key, path);
}

/* A monitor names its file only when it ends, and until then shows its latest event. */
static void command_detach(Feed *feed, const char *id, const char *key, const json_t *result,
                           json_t *data)
{
    call_detach(feed, key, &(Task){ id, key });
    field_set_str(data, "output", "");
    output_follow(feed, key, id, field_str(result, "backgroundOutputPath"));
}

bool tasks_on_result(Feed *feed, const char *key, const json_t *result, json_t *data)
{
    const json_t *call = call_find(feed, key);
    const char *agent = task_id_at(result, "agentId");
    const char *resumed = task_id_at(result, "resumedAgentId") ?: member_woken(feed, result);
    const char *command =
        task_id_at(result, field_is(call, "tool", "Monitor") ? "taskId" : "backgroundTaskId");
    if (!call)
        return false;
    if (resumed)
        agent_resume(feed, resumed, key);
    else if (agent && !field_is(call, "tool", "SendMessage"))
        return agent_start(feed, agent, key, result, data);
    else if (command)
        command_detach(feed, command, key, result, data);
    else if (field_is(call, "tool", "TaskStop") && task_id_at(result, "task_id"))
        task_end(feed, field_str(result, "task_id"), "stopped", NULL, NULL);
    return command && !resumed;
}

void tasks_on_member_idle(Feed *feed, const char *name, const char *report)
{
    const char *id = member_find(feed, name);
    if (id)
        task_end(feed, id, "done", NULL, report);
}

static const char *status_translate(const char *status)
{
    if (strcmp(status, "completed") == 0)
        return "done";
    return strcmp(status, "failed") == 0 ? "failed" : "stopped";
}

void tasks_on_notification(Feed *feed, const char *text)
{
    g_autofree char *id = text_in_tag(text, "task-id");
    g_autofree char *call_id = text_in_tag(text, "tool-use-id");
    g_autofree char *started_by = tool_key(call_id);
    const char *key = id ? call_of_task(feed, id) : NULL;
    /* A resumed agent's earlier run may report late. */
    if (!key || (started_by && !field_is(call_find(feed, key), "started_by", started_by)))
        return;

    g_autofree char *event = text_in_escaped_tag(text, "event");
    if (event)
        feed_put(feed, (ItemChange){ key, .data = json_pack("{s:s}", "output", event) });
    g_autofree char *status = text_in_tag(text, "status");
    if (!status)
        return;

    g_autofree char *summary = text_in_escaped_tag(text, "summary");
    g_autofree char *report = text_in_escaped_tag(text, "result");
    g_autofree char *path = text_in_escaped_tag(text, "output-file");
    if (!json_object_get(agents_known(feed), id))
        output_follow(feed, key, id, path);
    task_end(feed, id, status_translate(status), summary, report);
}

/* Calls' keys to { text, at }, oldest first. */
static json_t *early_ends(const Feed *feed)
{
    return state_part(feed->state, "early_ends");
}

void tasks_on_queued(Feed *feed, const char *text)
{
    g_autofree char *id = text_in_tag(text, "task-id");
    g_autofree char *call_id = text_in_tag(text, "tool-use-id");
    g_autofree char *key = tool_key(call_id);
    if (!id || !key || call_of_task(feed, id) || !strstr(text, "<status>")) {
        tasks_on_notification(feed, text);
        return;
    }
    json_t *ends = early_ends(feed);
    if (json_object_size(ends) >= EARLY_ENDS_MAX)
        json_object_del(ends, json_object_iter_key(json_object_iter(ends)));
    g_autoptr(json_t) whole = json_string(text);
    json_object_set_new(
        ends, key,
        json_pack("{s:o, s:s*}", "text", json_cut(whole, EARLY_END_BYTES_MAX), "at", feed->at));
}

void tasks_catch_up(Feed *feed, const char *key)
{
    g_autoptr(json_t) end = json_incref(json_object_get(early_ends(feed), key));
    if (!end)
        return;
    json_object_del(early_ends(feed), key);
    const char *at = feed->at;
    feed->at = field_str(end, "at");
    tasks_on_notification(feed, field_str_or(end, "text", ""));
    feed->at = at;
}
