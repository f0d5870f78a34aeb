/*
 * The rare, long parts of cells (links, marks, underline colours), each kept once under a small
 * id. Cells are copied freely, so unused texts are found by marking rather than by counting.
 */
#pragma once

#include "cell.h"

typedef struct {
    GPtrArray *entries; /* by id; 0 is no text */
    GHashTable *by_text;
    guint lowest_free;
    gsize bytes;
    gsize pressure, pressure_allowed;
} Pool;

void pool_init(Pool *pool);
void pool_clear(Pool *pool);

/* 0 if the pool is full. */
guint16 pool_add(Pool *pool, const char *text);
const char *pool_text(const Pool *pool, guint16 id);
void pool_append_code(const Pool *pool, guint32 code, GString *out);

bool pool_wants_sweep(const Pool *pool);
void pool_mark(Pool *pool, const Cell *cells, int count);
/* Frees what was not marked. The more cells marking took, the later the next sweep is wanted. */
void pool_sweep(Pool *pool, gsize cells_marked);
