/* Runs every rule on every subject that it is for, and gathers what came of it. */
#ifndef CG_RULES_ENGINE_H
#define CG_RULES_ENGINE_H

#include "rules/check.h"
#include "sources/source.h"

typedef struct {
    const cg_rule *rule;
    const cg_subject *job; /* or NULL */
    cg_texts missing;
} cg_unchecked;

typedef CG_VECTOR(const cg_rule *) cg_rule_set;

typedef struct {
    CG_VECTOR(cg_finding *) findings; /* merged; the worst first */
    CG_VECTOR(cg_unchecked) unchecked;
    cg_texts also_missing; /* internal facts, left out beside one that the user can state */
    cg_rule_set passed;
    cg_subjects jobs;
    size_t ignored; /* findings that were ignored */
} cg_result;

/* Rules that hold only at and below the subject that has them: a profile's. Records are cg_rule. */
extern const cg_record_kind cg_rule_records;

cg_result cg_rules_run(cg_world *world, cg_evaluator *evaluator, cg_rule_set rules);

#endif
