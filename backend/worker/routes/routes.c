#include "backend/worker/routes/routes.h"

const Route *const ROUTE_TABLES[] = {
    terminal_routes, /* first, since every keystroke is looked up */
    session_routes,     item_routes,    output_routes, prompt_routes, suggestion_routes,
    upload_routes,      ask_routes,     event_routes,  folder_routes, project_routes,
    profile_routes,     sign_in_routes, token_routes,  meta_routes,   trajectory_routes,
    local_image_routes, index_routes,   setup_routes,  NULL,
};
