/* The variable catalogue (data/variables). */
#ifndef CG_KNOWLEDGE_VARIABLE_H
#define CG_KNOWLEDGE_VARIABLE_H

#include "facts/subject.h"

/* Whether a name bears on communication, or is a near miss of one that does. The value of any other
 * variable never reaches a report, a snapshot or a trace. */
bool cg_variable_relevant(const char *name);

/* parsed.NAME: what the library makes of a variable on this subject, its default included. */
const cg_fact *cg_variable_parsed(const cg_subject *subject, const char *name);

#endif
