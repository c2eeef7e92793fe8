#include "sources/script/heap.h"

#include <string.h>

void cg_sh_refuse(sh_heap *heap, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    heap->refusal = cg_vformat(heap->arena, format, arguments);
    va_end(arguments);
    longjmp(heap->escape, 1);
}

void cg_sh_allow(sh_heap *heap, size_t size)
{
    size_t left = SH_MOST_ALLOWED - heap->allowed;
    size = size < left ? size : left;
    heap->allowed += size;
    heap->budget += (int64_t)size * SH_BUDGET_PER_BYTE;
}

void cg_sh_spend(sh_heap *heap, size_t amount)
{
    if (amount > (uint64_t)heap->budget)
        cg_sh_refuse(heap, "evaluating it passes the limit of %d MiB of work",
                     SH_BUDGET / (1024 * 1024));
    heap->budget -= (int64_t)amount;
}

void *cg_sh_alloc(sh_heap *heap, size_t size)
{
    cg_sh_spend(heap, size);
    return cg_alloc(heap->arena, size);
}

sh_symbol *cg_sh_symbol(sh_heap *heap, const char *name)
{
    sh_symbol *symbol = cg_map_get(&heap->symbols, name);
    if (symbol)
        return symbol;
    if (heap->symbols.entries.count >= SH_MAX_NAMES)
        cg_sh_refuse(heap, "it passes the limit of %d names", SH_MAX_NAMES);
    cg_sh_spend(heap, strlen(name) + sizeof(cg_map_entry));
    symbol = SH_NEW(heap, sh_symbol);
    symbol->name = cg_strdup(heap->arena, name);
    symbol->id = (uint32_t)heap->symbols.entries.count;
    *cg_map_slot(heap->arena, &heap->symbols, symbol->name) = symbol;
    return symbol;
}

uint16_t cg_sh_source(sh_heap *heap, const char *file, cg_bytes text)
{
    sh_library *library = heap->library;
    void **slot = cg_map_slot(library->arena, &library->by_name, file);
    sh_source *source = *slot;
    if (!source || source->text.data != text.data)
        source = *slot = cg_copy(library->arena, &(sh_source){file, text}, sizeof *source);
    cg_sh_spend(heap, heap->sources.count);
    for (size_t i = 0; i < heap->sources.count; i++)
        if (heap->sources.items[i] == source)
            return (uint16_t)(i + 1);
    if (heap->sources.count >= UINT16_MAX)
        return 0;
    CG_PUSH(heap->arena, &heap->sources, source);
    return (uint16_t)heap->sources.count;
}

static sh_source *with_lines(sh_heap *heap, uint16_t number)
{
    cg_arena *arena = heap->library->arena;
    sh_source *source = heap->sources.items[number - 1];
    if (source->lines.count)
        return source;
    CG_PUSH(arena, &source->lines, 0);
    for (size_t i = 0; i < source->text.size; i++)
        if (source->text.data[i] == '\n')
            CG_PUSH(arena, &source->lines, (uint32_t)(i + 1));
    return source;
}

cg_location cg_sh_locate(sh_heap *heap, sh_cell cell)
{
    if (!cell.source)
        return CG_NOWHERE;
    const sh_source *source = with_lines(heap, cell.source);
    size_t low = 0;
    size_t high = source->lines.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (source->lines.items[middle] <= cell.offset)
            low = middle;
        else
            high = middle;
    }
    return (cg_location){.file = source->file,
                         .line = (int)low + 1,
                         .column = (int)(cell.offset - source->lines.items[low]) + 1};
}

size_t cg_sh_offset(sh_heap *heap, uint16_t number, cg_location where)
{
    const sh_source *source = with_lines(heap, number);
    if (where.line < 1 || (size_t)where.line > source->lines.count)
        return 0;
    size_t offset = source->lines.items[where.line - 1];
    offset += where.column > 0 ? (size_t)where.column - 1 : 0;
    return offset < source->text.size ? offset : source->text.size;
}
