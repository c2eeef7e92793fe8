/* Gives a rule the findings that a snapshot carried for it. */
#ifndef CG_RULES_CARRIED_H
#define CG_RULES_CARRIED_H

#include "facts/carried.h"
#include "rules/check.h"

/* `carried` is the subject's cg_carried_records. */
void cg_check_report_carried(cg_check *check, cg_records carried);

#endif
