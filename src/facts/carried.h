/* Findings that a snapshot brings along. They rest on files of its host, such as a conf file or a
 * rank table, which a later check cannot read. */
#ifndef CG_FACTS_CARRIED_H
#define CG_FACTS_CARRIED_H

#include "facts/subject.h"

typedef struct {
    const char *rule, *severity, *message;
    const char *fix, *variable, *value; /* optional */
    cg_location where;
} cg_carried;

typedef CG_VECTOR(cg_carried) cg_carried_list;

extern const cg_record_kind cg_carried_records;

#endif
