/* For checks that look at more facts than any one of their findings rests on. */
#ifndef CG_RULES_CHECKS_PEEK_H
#define CG_RULES_CHECKS_PEEK_H

#include "rules/check.h"

/* As cg_check_need(), but the fact becomes neither evidence nor an assumption. */
static inline const cg_fact *cg_check_peek(cg_check *check, const char *name)
{
    const cg_fact *fact = cg_fact_get(check->subject, name);
    if (fact->state != CG_UNKNOWN)
        return fact;
    cg_check_lacks(check, name);
    return NULL;
}

#endif
