/* Reads a text as a log, plain or gzip, and orders the failures in it. */
#include "rules/log_order.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cg_arena arena = {0};
    char *text = cg_alloc(&arena, size + 1);
    for (size_t i = 0; i < size; i++)
        text[i] = (char)data[i];
    cg_world world = {.arena = &arena, .site = cg_subject_root(&arena)};
    cg_input input = {.name = "job.log", .fd = -1, .head = {text, size}, .whole = true};
    input.sample = cg_decode(&arena, input.head, &input.encoding);
    void *state = NULL;
    cg_log_read(&world, &input, &state);
    cg_log_finish(&world, state);

    cg_records hits = cg_records_of(cg_world_running_job(&world), &cg_log_hit_records);
    cg_log_hits failures = {0};
    for (size_t i = 0; i < hits.count; i++)
        CG_PUSH(&arena, &failures, hits.items[i]);
    cg_log_find_leads(&arena, failures);
    cg_arena_release(&arena);
    return 0;
}
