#include "backend/store/secrets.h"
#include "backend/worker/routes/routes.h"
#include "backend/worker/sql.h"

#define VARIABLES_MAX 100
#define VALUE_CHARS_MAX 16384

static bool profile_add(Request *req, GError **error)
{
    json_t *given = json_object_get(req->args, "env");
    g_autoptr(json_t) env = given ? json_incref(given) : json_object();
    g_autoptr(json_t) variables = json_array();
    const char *name;
    json_t *value;
    json_object_foreach(env, name, value) {
        if (!g_regex_match_simple("^[A-Za-z_]\\w{0,199}$", name,
                                  G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0))
            return fail_field(error, "env", "%.80s is not the name of a variable", name);
        json_array_append_new(variables, json_string(name));
    }

    g_autofree char *text = json_to_string(env);
    g_autofree char *sealed = secret_seal(text);
    json_object_del(req->args, "env");
    json_object_set(req->args, "variables", variables);
    field_set_str(req->args, "sealed_env", sealed);
    return sql_answer(req, "api.profile_add", error);
}

const Route profile_routes[] = {
    { .method = HTTP_POST,
      .path = "/profiles",
      .summary = "Make a named login for agents",
      .access = ACCESS_USER,
      .body =
          FIELDS(FIELD_TEXT("name", 1, NAME_CHARS_MAX),
                 FIELD_TEXT("env", 0, VALUE_CHARS_MAX, .optional = true, .map_of = VARIABLES_MAX,
                            .doc = "Added to the login environment. Stored encrypted"),
                 FIELD_BOOL("separate_login", .optional = true,
                            .doc = "Give agents a config folder of their own")),
      .reply = "Profile",
      .creates = true,
      .handler = profile_add },
    { .method = HTTP_GET,
      .path = "/profiles",
      .summary = "List your profiles",
      .access = ACCESS_USER,
      .query = FIELDS(PAGE_FIELDS),
      .reply = "Profile",
      .list = true,
      .sql = "api.profile_list" },
    { 0 },
};
