#include "session/twins.h"

/* The twin keeps its address, which records elsewhere may hold. */
static void make_original(cg_subject *twin)
{
    cg_subject *copy = cg_subject_add_copy(twin);
    twin->store = copy->store;
    twin->original = NULL;
    cg_subject_remove(copy);
}

static void part(const cg_config *config, cg_subject *original)
{
    cg_subjects twins = original->twins;
    original->twins = (cg_subjects){0};
    cg_map by_profile = {0};
    for (size_t i = 0; i <= twins.count; i++) {
        cg_subject *subject = i == 0 ? original : twins.items[i - 1];
        const cg_profile *profile = cg_profile_match(config, subject);
        void **slot = cg_map_slot(original->arena, &by_profile, profile ? profile->name : "");
        cg_subject *first = *slot;
        if (first) {
            subject->original = first;
            subject->store = first->store;
            CG_PUSH(first->arena, &first->twins, subject);
            continue;
        }
        if (subject->original)
            make_original(subject);
        *slot = subject;
    }
}

void cg_twins_part_by_profile(const cg_config *config, cg_subject *subject)
{
    if (config->chosen || !config->profiles.count)
        return;
    cg_subjects leaves = cg_subject_leaves(subject);
    for (size_t i = 0; i < leaves.count; i++) {
        if (!leaves.items[i]->settled && leaves.items[i]->twins.count)
            part(config, leaves.items[i]);
    }
}
