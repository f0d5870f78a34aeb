/* The numbers of a control sequence: values split by `;`, each with sub-values split by `:`. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define PARAMS_MAX 32
#define PARAM_OMITTED (-1) /* only a sub-value; an omitted value is 0 */

typedef struct {
    /* Numbers past the limit are read into the last slot of each array, which nothing uses. */
    int values[PARAMS_MAX + 1];
    int subs[PARAMS_MAX + 1];
    guint8 subs_start[PARAMS_MAX + 1];
    int count, sub_count;
    int *current;
} Params;

void params_reset(Params *params);
/* Reads digits and separators, and returns where they end. */
const guint8 *params_read(Params *params, const guint8 *in, const guint8 *end);
/* Appends text that brings params_read() to this state. */
void params_append(const Params *params, GString *out);

/* Returns how many sub-values the value at `index` has. */
int params_subs(const Params *params, int index, const int **subs);

/* A count or a position: 1 if omitted or 0, and small enough to add to. */
static inline int params_amount(const Params *params, int index)
{
    return index < params->count ? CLAMP(params->values[index], 1, G_MAXUINT16) : 1;
}

static inline bool params_accept(guint32 code)
{
    return code >= '0' && code <= ';';
}
