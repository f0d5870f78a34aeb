#include "backend/cli/command.h"

#include <stdio.h>
#include <sysexits.h>

static bool args_parse(const CliCommand *command, GStrv *args, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(command->operand);
    g_option_context_set_summary(context, command->summary);
    if (command->options)
        g_option_context_add_main_entries(context, command->options, NULL);
    if (!g_option_context_parse_strv(context, args, error))
        return false;

    guint given = g_strv_length(*args) - 1;
    guint wanted = command->operand ? 1 : 0;
    if (given < wanted)
        return fail(error, ERROR_INVALID, "%s is missing", command->operand);
    if (given > wanted)
        return fail(error, ERROR_INVALID, "Unexpected argument '%s'", (*args)[1 + wanted]);
    return true;
}

int cli_command_run(const CliCommand *command, char **args)
{
    g_autofree char *title = g_strconcat("cterm ", command->name, NULL);
    g_set_prgname(title);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, title);
    g_strv_builder_addv(builder, (const char **)args);
    g_auto(GStrv) argv = g_strv_builder_end(builder);

    g_autoptr(GError) error = NULL;
    if (!args_parse(command, &argv, &error)) {
        fprintf(stderr, "%s: %s. See `%s --help`\n", title, error->message, title);
        return EX_USAGE;
    }
    if (command->run(argv[1], &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s: %s\n", title, error->message);
    return EXIT_FAILURE;
}
