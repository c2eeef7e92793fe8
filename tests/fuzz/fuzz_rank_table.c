/* Reads a rank table, as a job's and as the host's. */
#include "sources/ranktable/table.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cg_arena arena = {0};
    char *text = cg_alloc(&arena, size + 1);
    for (size_t i = 0; i < size; i++)
        text[i] = (char)data[i];
    cg_bytes bytes = {.data = text, .size = size};
    cg_rank_table_parse(&arena, "table.json", bytes, (cg_table_use){0});
    cg_rank_table_parse(&arena, "table.json", bytes,
                        (cg_table_use){.in_use = true, .root_info = true});
    cg_arena_release(&arena);
    return 0;
}
