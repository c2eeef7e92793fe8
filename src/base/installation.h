/* Where commguard's private modules lie, wherever the installation has been moved. */
#ifndef CG_BASE_INSTALLATION_H
#define CG_BASE_INSTALLATION_H

#include <limits.h>
#include <stdbool.h>

/* lib/commguard, as seen from the command or from the library that holds this code. */
bool cg_private_folder(char path[PATH_MAX]);

#endif
