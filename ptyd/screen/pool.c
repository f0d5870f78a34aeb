#include "pool.h"

#define POOL_BYTES_MAX (4 * 1024 * 1024)
/* Pressure counts new texts, a long one as several. */
#define PRESSURE_MIN 512
#define PRESSURE_MAX 32768
#define BYTES_PER_PRESSURE 64
#define CELLS_PER_PRESSURE 64

typedef struct {
    guint16 id;
    bool marked;
    char text[];
} Entry;

void pool_init(Pool *pool)
{
    *pool = (Pool){
        .entries = g_ptr_array_new_with_free_func(g_free),
        .by_text = g_hash_table_new(g_str_hash, g_str_equal),
        .lowest_free = 1,
        .pressure_allowed = PRESSURE_MIN,
    };
    g_ptr_array_add(pool->entries, NULL);
}

void pool_clear(Pool *pool)
{
    g_hash_table_unref(pool->by_text);
    g_ptr_array_unref(pool->entries);
}

guint16 pool_add(Pool *pool, const char *text)
{
    Entry *entry = g_hash_table_lookup(pool->by_text, text);
    if (entry)
        return entry->id;

    gsize size = strlen(text) + 1;
    pool->pressure += 1 + size / BYTES_PER_PRESSURE;
    while (pool->lowest_free < pool->entries->len && pool->entries->pdata[pool->lowest_free])
        pool->lowest_free++;
    if (pool->lowest_free > G_MAXUINT16 || pool->bytes + size > POOL_BYTES_MAX)
        return 0;

    entry = g_malloc0(sizeof(Entry) + size);
    entry->id = pool->lowest_free;
    memcpy(entry->text, text, size);
    if (entry->id == pool->entries->len)
        g_ptr_array_add(pool->entries, NULL);
    pool->entries->pdata[entry->id] = entry;
    g_hash_table_insert(pool->by_text, entry->text, entry);
    pool->bytes += size;
    return entry->id;
}

const char *pool_text(const Pool *pool, guint16 id)
{
    const Entry *entry = pool->entries->pdata[id];
    return id ? entry->text : "";
}

void pool_append_code(const Pool *pool, guint32 code, GString *out)
{
    guint32 value = code & CODE_VALUE;
    if (code & CODE_CLUSTER)
        g_string_append(out, pool_text(pool, value));
    else if (value >= 0x80)
        g_string_append_unichar(out, value);
    else if (value)
        g_string_append_c(out, value);
}

bool pool_wants_sweep(const Pool *pool)
{
    return pool->pressure >= pool->pressure_allowed;
}

static void mark(Pool *pool, guint16 id)
{
    if (id)
        ((Entry *)pool->entries->pdata[id])->marked = true;
}

void pool_mark(Pool *pool, const Cell *cells, int count)
{
    for (int i = 0; i < count; i++) {
        if (cells[i].code & CODE_CLUSTER)
            mark(pool, cells[i].code & CODE_VALUE);
        mark(pool, cells[i].style.underline_color);
        mark(pool, cells[i].style.link);
    }
}

void pool_sweep(Pool *pool, gsize cells_marked)
{
    for (guint id = 1; id < pool->entries->len; id++) {
        Entry *entry = pool->entries->pdata[id];
        if (!entry)
            continue;
        if (entry->marked) {
            entry->marked = false;
            continue;
        }
        pool->bytes -= strlen(entry->text) + 1;
        g_hash_table_remove(pool->by_text, entry->text);
        g_clear_pointer(&pool->entries->pdata[id], g_free);
    }
    pool->lowest_free = 1;
    pool->pressure = 0;
    pool->pressure_allowed = CLAMP(cells_marked / CELLS_PER_PRESSURE, PRESSURE_MIN, PRESSURE_MAX);
}
