#include "sources/snapshot/roll.h"

const cg_record_kind cg_roll_records = {"roll"};

const cg_roll *cg_roll_of(const cg_subject *job)
{
    cg_records records = cg_records_of(job, &cg_roll_records);
    return records.count ? records.items[records.count - 1] : NULL;
}

cg_numbers cg_roll_missing(cg_arena *arena, const cg_roll *roll)
{
    cg_numbers missing = {0};
    int next = 0;
    for (size_t i = 0; i < roll->entries.count; i++) {
        int rank = roll->entries.items[i].author.rank;
        if (roll->world_size >= 0 && rank >= roll->world_size)
            break;
        for (; next < rank; next++)
            CG_PUSH(arena, &missing, next);
        if (rank == next)
            next++;
    }
    for (; next < roll->world_size; next++)
        CG_PUSH(arena, &missing, next);
    return missing;
}
