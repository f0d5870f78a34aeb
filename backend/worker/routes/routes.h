#pragma once

#include "backend/worker/http/route.h"

#define NAME_CHARS_MAX 200
#define PATH_CHARS_MAX 4096
#define PROMPT_CHARS_MAX 200000
#define FIND_CHARS_MAX 500
#define PAGE_ENTRIES_MAX 200

#define FIELD_LIMIT FIELD_INT("limit", 1, PAGE_ENTRIES_MAX, .optional = true, .doc = "Default 50")
#define PAGE_FIELDS FIELD_LIMIT, FIELD_UUID("cursor", .optional = true)

extern const Route ask_routes[], event_routes[], folder_routes[], item_routes[], meta_routes[],
    profile_routes[], project_routes[], prompt_routes[], session_routes[], sign_in_routes[],
    terminal_routes[], token_routes[];
extern const Route suggestion_routes[], upload_routes[];
extern const Route trajectory_routes[];

extern const Route local_image_routes[];
extern const Route output_routes[];
extern const Route index_routes[], setup_routes[];

/* NULL-terminated; each table ends with an empty entry. */
extern const Route *const ROUTE_TABLES[];
