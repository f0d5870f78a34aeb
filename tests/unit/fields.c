#include "ptyd/lib/fields.h"

#include <string.h>

static const Field *const SAMPLE =
    FIELDS(FIELD_TEXT("name", 1, 3), FIELD_INT("cols", 2, 9, .optional = true),
           FIELD_KEYS("keys", 1, 9, .optional = true), FIELD_TIME("at", .optional = true),
           FIELD_CHOICE("kind", CHOICES("a", "b"), .optional = true),
           FIELD_UUID("ids", .optional = true, .list_of = 1),
           FIELD_TEXT("env", 0, 3, .optional = true, .map_of = 1));

static GError *check(const char *text, gsize length)
{
    GError *error = NULL;
    g_autoptr(json_t) args = json_parse(text, length, &error);
    if (args)
        fields_check(SAMPLE, args, &error);
    return error;
}

static void test_accepts(void)
{
    const char *text = "{\"name\":\"项目é\", \"cols\":null, \"keys\":\"\\u0000\", \"kind\":\"b\","
                       "\"at\":\"2030-01-31T09:00:00.5+02:00\", \"env\":{\"A\":\"\"}}";
    g_autoptr(GError) error = check(text, strlen(text));
    g_assert_no_error(error);
}

static void test_names_the_cause(void)
{
    const struct {
        const char *text, *field, *cause;
    } cases[] = {
        { "{}", "name", "is required" },
        { "{\"name\":\"\"}", "name", "must not be empty" },
        { "{\"name\":\"abcd\"}", "name", "the limit is 3" },
        { "{\"name\":4}", "name", "must be a string" },
        { "{\"name\":\"\\u0000\"}", "name", "NUL" },
        { "{\"name\":\"a\",\"nmae\":1}", "nmae", "is not a field" },
        { "{\"name\":\"a\",\"cols\":2.5}", "cols", "whole number from 2 to 9" },
        { "{\"name\":\"a\",\"kind\":\"c\"}", "kind", "one of: a, b" },
        { "{\"name\":\"a\",\"ids\":[\"x\"]}", "ids", "UUID" },
        { "{\"name\":\"a\",\"env\":{\"A\":1}}", "env", "must be a string" },
        { "{\"name\":\"a\",\"at\":\"2030-02-31T09:00:00Z\"}", "at", "must be a time" },
        { "{\"name\":\"a\",\"at\":\"2030-01-31T09:00:00\"}", "at", "must be a time" },
        { "{\"name\":\"\xff\"}", NULL, "not valid UTF-8" },
        { "{\"name\":", NULL, "malformed" },
        { "[]", NULL, "object" },
    };
    for (gsize index = 0; index < G_N_ELEMENTS(cases); index++) {
        g_autoptr(GError) error = check(cases[index].text, strlen(cases[index].text));
        g_assert_nonnull(error);
        g_assert_cmpstr(error_field(error), ==, cases[index].field);
        if (!strstr(error->message, cases[index].cause))
            g_test_fail_printf("%s gave: %s", cases[index].text, error->message);
    }
}

static void test_damaged_input_gives_errors_that_can_be_sent(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 5000; round++) {
        char text[] = "{\"name\":\"项\",\"cols\":3,\"kind\":\"a\",\"env\":{\"A\":\"b\"}}";
        for (int flips = g_rand_int_range(random, 1, 4); flips > 0; flips--)
            text[g_rand_int_range(random, 0, sizeof text - 1)] = (char)g_rand_int(random);

        g_autoptr(GError) error = check(text, sizeof text - 1);
        if (!error)
            continue;
        g_autoptr(json_t) json = error_to_json(error);
        g_autoptr(GError) copy = error_from_json(json);
        g_assert_cmpint(error_code(copy), ==, error_code(error));
        g_assert_cmpint(error_code(copy), !=, ERROR_INTERNAL);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fields/accepts", test_accepts);
    g_test_add_func("/fields/names-the-cause", test_names_the_cause);
    g_test_add_func("/fields/damaged-input", test_damaged_input_gives_errors_that_can_be_sent);
    return g_test_run();
}
