#include "backend/bridge/commands.h"
#include "backend/bridge/job.h"

#define PATHS_MAX 1000

static json_t *files_pick(const json_t *args, G_GNUC_UNUSED GError **error)
{
    json_t *found = json_array();
    size_t index;
    json_t *path;
    json_array_foreach(json_object_get(args, "paths"), index, path) {
        if (g_file_test(json_string_value(path), G_FILE_TEST_IS_REGULAR))
            json_array_append(found, path);
    }
    return json_pack("{s:o}", "paths", found);
}

static json_t *existing_files(Call *call, G_GNUC_UNUSED GError **error)
{
    return job_start(call, files_pick);
}

const Command command_existing_files = {
    "existing_files",
    FIELDS(FIELD_PATH("paths", .list_of = PATHS_MAX)),
    existing_files,
};
