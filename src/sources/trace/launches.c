/* Which of a command's launches its records belong to. */
#include "sources/trace/trace.h"

static bool have_same_facts(const cg_subject *a, const cg_subject *b)
{
    cg_facts left = cg_facts_list(a), right = cg_facts_list(b);
    bool same = left.count == right.count;
    for (size_t i = 0; same && i < left.count; i++)
        same = cg_equal(cg_fact_claim(a->arena, left.items[i]),
                        cg_fact_claim(a->arena, right.items[i]));
    return same;
}

void cg_trace_choose_job(cg_world *world, cg_subject *first)
{
    cg_subjects others = {0};
    for (size_t i = 0; i < first->parent->children.count; i++) {
        cg_subject *other = first->parent->children.items[i];
        if (other == first || other->kind != CG_JOB)
            continue;
        if (!have_same_facts(first, other))
            return;
        CG_PUSH(world->arena, &others, other);
    }
    for (size_t i = 0; i < others.count; i++)
        cg_subject_remove(others.items[i]);
    world->running_job = first;
}
