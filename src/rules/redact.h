/* Hiding secrets in a line of a user's file or log before a report shows it. */
#ifndef CG_RULES_REDACT_H
#define CG_RULES_REDACT_H

#include "base/text.h"

/* The line with *** for the values of unrelated variables and of options that may carry a secret.
 * `column` (optional; bytes from 1) is moved so that it points at the same place. */
const char *cg_redact(cg_arena *arena, const char *line, int *column);

#endif
