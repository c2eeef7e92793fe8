/* Parses a condition, and evaluates it where it is valid. */
#include "rules/evaluate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cg_arena arena = {0};
    cg_error error;
    const cg_condition *condition =
        cg_condition_parse(&arena, cg_built_in_vocabulary(),
                           cg_strndup(&arena, (const char *)data, size), CG_NOWHERE, &error);
    if (condition) {
        cg_subject *subject = cg_subject_root(&arena);
        subject->missing_variables = CG_MISSING_ABSENT;
        cg_fact_set(subject, "job.tp", cg_int_value(2), (cg_origin){0});
        cg_fact_set(subject, "nccl.version", cg_version_value("2.27.3"), (cg_origin){0});
        cg_variable_put(subject, "NCCL_IB_TIMEOUT", "0x12", (cg_origin){0});
        cg_evaluate(&(cg_evaluator){.arena = &arena}, subject, condition, &(cg_grounds){0});
    }
    cg_arena_release(&arena);
    return 0;
}
