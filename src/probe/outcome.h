/* The record that a probe leaves on its job, for the probe-* rules. */
#ifndef CG_PROBE_OUTCOME_H
#define CG_PROBE_OUTCOME_H

#include "facts/subject.h"
#include "probe/status.h"

typedef struct {
    cg_statuses statuses; /* of the ranks that told theirs */
    bool halted;          /* the probe did not come to its end */
    bool asked;           /* every rank was asked where it stands */
    cg_numbers silent;    /* ranks that are known not to be taking part */
    bool tested;          /* collectives were started */
    double timeout;
} cg_probe_outcome;

extern const cg_record_kind cg_probe_records;

#endif
