#pragma once

#include "ptyd/lib/call.h"

#define PATH_CHARS_MAX 4096
#define FIELD_PATH(key, ...) FIELD_TEXT(key, 1, PATH_CHARS_MAX, __VA_ARGS__)

extern const Command command_claude_commands, command_path_search, command_upload_remove,
    command_upload_write;
extern const Command command_claude_mcp_list, command_claude_memory_list,
    command_claude_memory_read, command_claude_memory_write;
extern const Command command_file_read, command_file_write, command_folder_check,
    command_folder_list, command_folder_make, command_launch_check, command_unwatch, command_watch;
extern const Command command_existing_files;
extern const Command command_output_find;
