/* Finding the few among many subjects that differ from the rest. */
#ifndef CG_RULES_COMPARE_H
#define CG_RULES_COMPARE_H

#include "rules/check.h"

/* The subjects that have one value. Their twins count with them. */
typedef struct {
    const char *shown; /* follows "has" in a sentence: "Tree", "it unset" */
    const cg_fact *fact;
    cg_subjects subjects;
    size_t size; /* in ranks; in hosts or subjects where there are no ranks */
} cg_camp;

typedef CG_VECTOR(cg_camp *) cg_camps;

/* The leaves of a job that take part in comparisons: those on which source.ranks is true. */
cg_subjects cg_compared_leaves(cg_subject *job);

/* Sorts subjects by the value of a fact, the largest camp first. Those on which it is not known
 * are left out. */
cg_camps cg_camps_by_fact(cg_arena *arena, cg_subjects subjects, const char *name);

/* Reports two or more camps: "rank 7 on node2 has LABEL Tree; the other 15 have Ring". The
 * finding's ranks and hosts are those outside the largest camp. `label` ends in "=" or " ". */
cg_finding *cg_camps_report(cg_check *check, cg_camps camps, const char *label);

/* Reports each variable on which the subjects must agree and do not. Subjects that have neither
 * rank nor host are called by their names. */
void cg_compare_variables(cg_check *check, cg_subjects subjects);

#endif
