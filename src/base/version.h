/* The order of versions: NCCL's, Python packages', kernels' and Ascend's.
 *
 *     2.27 = 2.27.0 < 2.27.3      24.1.T5 < 24.1.rc2 < 24.1.rc2.2 < 24.1.0 < 25.0.RC1
 *     1.4.0rc1 < 1.4.0            8.2.RC1.alpha002 < 8.2.RC1
 *
 * Case does not matter. A leading v and a build suffix (-91-generic, +cuda12.9, .b033) are ignored.
 */
#ifndef CG_BASE_VERSION_H
#define CG_BASE_VERSION_H

#include <stdbool.h>

bool cg_version_valid(const char *text);

/* Negative, zero or positive, as strcmp. */
int cg_version_compare(const char *a, const char *b);

#endif
