#include "backend/worker/http/openapi.h"

#include "backend/worker/routes/routes.h"

#include <string.h>

static json_t *schema_ref(const char *name)
{
    return json_pack("{s:s+}", "$ref", "#/components/schemas/", name);
}

static json_t *content_new(const char *media, json_t *schema)
{
    return json_pack("{s:{s:o}}", media, "schema", schema);
}

static json_t *page_schema(const char *entry)
{
    return json_pack("{s:s, s:[s,s], s:{s:{s:s, s:o}, s:{s:[s,s]}}}", "type", "object", "required",
                     "data", "next_cursor", "properties", "data", "type", "array", "items",
                     schema_ref(entry), "next_cursor", "type", "string", "null");
}

static json_t *responses_new(const Route *route)
{
    json_t *content = NULL;
    if (route->media)
        content = content_new(route->media, json_object());
    else if (route->reply)
        content = content_new("application/json",
                              route->list ? page_schema(route->reply) : schema_ref(route->reply));
    const char *status = route->creates ? "201" : content ? "200" : "204";
    return json_pack("{s:{s:s, s:o*}, s:{s:s, s:o}}", status, "description", "Success", "content",
                     content, "default", "description", "Failure", "content",
                     content_new("application/problem+json", schema_ref("Problem")));
}

static void parameter_add(json_t *parameters, const char *place, const Field *field)
{
    json_array_append_new(parameters,
                          json_pack("{s:s, s:s, s:b, s:o}", "name", field->name, "in", place,
                                    "required", !field->optional, "schema", field_schema(field)));
}

static json_t *parameters_new(const Route *route)
{
    json_t *parameters = json_array();
    for (const char *open = route->path; (open = strchr(open, '{')); open++) {
        g_autofree char *name = g_strndup(open + 1, strcspn(open + 1, "}"));
        parameter_add(parameters, "path", &(Field)FIELD_UUID(name));
    }
    for (const Field *field = route->query; field && field->name; field++)
        parameter_add(parameters, "query", field);
    if (route->method == HTTP_POST)
        parameter_add(parameters, "header",
                      &(Field)FIELD_TEXT("Idempotency-Key", 1, 255, .optional = true));
    return parameters;
}

static json_t *security_new(Access access)
{
    if (access == ACCESS_PUBLIC)
        return json_array();
    if (access == ACCESS_SIGNED_IN)
        return json_pack("[{s:[]}]", "cookie");
    return json_pack("[{s:[]}, {s:[]}]", "bearer", "cookie");
}

static void operation_add(json_t *paths, const Route *route)
{
    json_t *operation = json_pack("{s:s, s:o, s:o, s:o}", "summary", route->summary, "security",
                                  security_new(route->access), "parameters", parameters_new(route),
                                  "responses", responses_new(route));
    if (route->body)
        json_object_set_new(operation, "requestBody",
                            json_pack("{s:b, s:o}", "required", true, "content",
                                      content_new("application/json", fields_schema(route->body))));
    if (route->takes_bytes)
        json_object_set_new(
            operation, "requestBody",
            json_pack("{s:o}", "content", content_new("application/octet-stream", json_object())));

    if (!json_object_get(paths, route->path))
        json_object_set_new(paths, route->path, json_object());
    g_autofree char *method = g_ascii_strdown(method_name(route->method), -1);
    json_object_set_new(json_object_get(paths, route->path), method, operation);
}

static json_t *replies_load(GError **error)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    if (!program)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *path = g_build_filename(folder, "../share/schema/replies.json", NULL);
    g_autofree char *text = NULL;
    gsize length;
    return g_file_get_contents(path, &text, &length, error) ? json_parse(text, length, error)
                                                            : NULL;
}

char *openapi_build(GError **error)
{
    json_t *schemas = replies_load(error);
    if (!schemas)
        return NULL;
    json_t *paths = json_object();
    for (const Route *const *table = ROUTE_TABLES; *table; table++) {
        for (const Route *route = *table; route->path; route++)
            operation_add(paths, route);
    }
    json_t *schemes =
        json_pack("{s:{s:s, s:s}, s:{s:s, s:s, s:s, s:s}}", "bearer", "type", "http", "scheme",
                  "bearer", "cookie", "type", "apiKey", "in", "cookie", "name", "cterm_INSTANCE",
                  "description", "Set by /sign-in. Each instance has a name of its own");
    g_autoptr(json_t) document =
        json_pack("{s:s, s:{s:s, s:s}, s:[{s:s}], s:o, s:{s:o, s:o}}", "openapi", "3.1.0", "info",
                  "title", "cterm", "version", CTERM_VERSION, "servers", "url", ".", "paths", paths,
                  "components", "schemas", schemas, "securitySchemes", schemes);
    return json_to_string(document);
}
