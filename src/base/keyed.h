/* Files and tool output made of KEY=VALUE or KEY: VALUE lines. */
#ifndef CG_BASE_KEYED_H
#define CG_BASE_KEYED_H

#include "base/text.h"

/* The value on the first line of the form KEY <separator> VALUE, whatever the key's case; or NULL.
 * The text may be NULL. */
const char *cg_keyed_value(cg_arena *arena, const char *text, const char *key, char separator);

#endif
