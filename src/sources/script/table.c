/* A persistent trie from symbols to variables. */
#include "sources/script/state.h"

enum { BITS = 3, WIDTH = 1 << BITS, LEVELS = 7 };
_Static_assert(SH_MAX_NAMES <= 1 << (BITS * LEVELS), "every name needs a slot");

struct sh_table {
    const void *slots[WIDTH]; /* tables, or variables at the last level */
};

static unsigned slot_of(const sh_symbol *symbol, int level)
{
    return (symbol->id >> (BITS * level)) % WIDTH;
}

const sh_variable *cg_sh_table_get(const sh_table *table, const sh_symbol *symbol)
{
    for (int level = LEVELS - 1; table && level > 0; level--)
        table = table->slots[slot_of(symbol, level)];
    return table ? table->slots[slot_of(symbol, 0)] : NULL;
}

const sh_table *cg_sh_table_put(sh_heap *heap, const sh_table *table, const sh_symbol *symbol,
                                const sh_variable *variable)
{
    sh_table *path = cg_sh_alloc(heap, LEVELS * sizeof *path);
    for (int level = LEVELS - 1; level >= 0; level--) {
        if (table)
            path[level] = *table;
        const void **slot = &path[level].slots[slot_of(symbol, level)];
        table = level ? *slot : NULL;
        *slot = level ? (const void *)&path[level - 1] : variable;
    }
    return &path[LEVELS - 1];
}

typedef struct {
    sh_heap *heap;
    sh_merge *merge;
    void *context;
} merger;

static const void *merge_slots(const merger *with, const void *a, const void *b, int level,
                               uint32_t id)
{
    if (a == b)
        return a;
    if (level < 0)
        return with->merge(with->context, with->heap->symbols.entries.items[id].value, a, b);
    static const sh_table empty;
    const sh_table *left = a ? a : &empty;
    const sh_table *right = b ? b : &empty;
    sh_table *table = SH_NEW(with->heap, sh_table);
    for (uint32_t i = 0; i < WIDTH; i++)
        table->slots[i] =
            merge_slots(with, left->slots[i], right->slots[i], level - 1, id * WIDTH + i);
    return table;
}

const sh_table *cg_sh_table_merge(sh_heap *heap, const sh_table *a, const sh_table *b,
                                  sh_merge *merge, void *context)
{
    merger with = {.heap = heap, .merge = merge, .context = context};
    return merge_slots(&with, a, b, LEVELS - 1, 0);
}
