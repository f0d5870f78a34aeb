/* Reads the records itself, so that it also works while no supervisor runs. */
#include "backend/cli/command.h"
#include "backend/cli/home.h"
#include "backend/supervisor/record.h"
#include "ptyd/lib/json.h"

#include <stdio.h>

static gboolean as_json;

static json_t *part_json(const char *name, pid_t pid, bool is_supervised)
{
    const char *state = pid ? "running" : is_supervised ? "starting" : "stopped";
    return json_pack("{s:s, s:o, s:s}", "name", name, "pid", pid ? json_integer(pid) : json_null(),
                     "state", state);
}

static json_t *status_json(void)
{
    pid_t supervisor = record_pid(SUPERVISOR_RECORD);
    json_t *parts = json_array();
    for (PartId id = 0; id < PART_COUNT; id++) {
        const PartName *part = &PART_NAMES[id];
        if (!instance_runs(part->kind))
            continue;
        json_array_append_new(parts, part_json(part->kind, record_pid(part->name), supervisor));
        if (id == PART_KEEPER)
            json_array_append_new(parts, part_json("engine", engine_pid(), supervisor));
    }
    return json_pack("{s:s, s:s, s:o, s:s, s:o, s:o}", "url", instance.url, "mode",
                     instance.is_team ? "team" : "personal", "home", json_text(instance.home, -1),
                     "sockets", instance.run, "supervisor",
                     part_json("supervisor", supervisor, false), "parts", parts);
}

static void part_print(const json_t *part)
{
    printf("%-12s%s", field_str(part, "name"), field_str(part, "state"));
    if (field_int(part, "pid"))
        printf("  %d", (int)field_int(part, "pid"));
    putchar('\n');
}

static bool status(G_GNUC_UNUSED const char *operand, GError **error)
{
    if (!home_open(error))
        return false;
    g_autoptr(json_t) report = status_json();
    if (as_json) {
        g_autofree char *text = json_to_string(report);
        puts(text);
        return true;
    }
    printf("%s, %s mode, %s\n\n", instance.url, field_str(report, "mode"), instance.home);
    part_print(json_object_get(report, "supervisor"));
    size_t index;
    json_t *part;
    json_array_foreach(json_object_get(report, "parts"), index, part)
        part_print(part);
    return true;
}

const CliCommand cli_status = {
    .name = "status",
    .summary = "Show which parts run",
    .options = OPTIONS({ "json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON" }),
    .run = status,
};
