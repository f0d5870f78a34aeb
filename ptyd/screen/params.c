#include "params.h"

static void start_value(Params *params)
{
    params->subs_start[params->count] = params->sub_count;
    params->current = &params->values[params->count];
    *params->current = 0;
    if (params->count < PARAMS_MAX)
        params->count++;
}

static void start_sub(Params *params)
{
    if (params->current == &params->values[PARAMS_MAX])
        return;
    params->current = &params->subs[params->sub_count];
    *params->current = PARAM_OMITTED;
    if (params->sub_count < PARAMS_MAX)
        params->sub_count++;
}

void params_reset(Params *params)
{
    params->count = 0;
    params->sub_count = 0;
    start_value(params);
}

const guint8 *params_read(Params *params, const guint8 *in, const guint8 *end)
{
    while (in < end && params_accept(*in)) {
        if (*in > '9') {
            if (*in++ == ';')
                start_value(params);
            else
                start_sub(params);
            continue;
        }
        gint64 number = MAX(*params->current, 0);
        for (; in < end && *in >= '0' && *in <= '9'; in++)
            number = MIN(number * 10 + (*in - '0'), G_MAXINT);
        *params->current = number;
    }
    return in;
}

int params_subs(const Params *params, int index, const int **subs)
{
    int end = index + 1 < params->count ? params->subs_start[index + 1] : params->sub_count;
    *subs = params->subs + params->subs_start[index];
    return end - params->subs_start[index];
}

void params_append(const Params *params, GString *out)
{
    for (int i = 0; i < params->count; i++) {
        g_string_append_printf(out, i ? ";%d" : "%d", params->values[i]);
        const int *subs = NULL;
        int count = params_subs(params, i, &subs);
        for (int sub = 0; sub < count; sub++) {
            g_string_append_c(out, ':');
            if (subs[sub] != PARAM_OMITTED)
                g_string_append_printf(out, "%d", subs[sub]);
        }
    }
    if (params->current == &params->values[PARAMS_MAX])
        g_string_append_c(out, ';');
    else if (params->current == &params->subs[PARAMS_MAX])
        g_string_append_c(out, ':');
}
