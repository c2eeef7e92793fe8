/* The installed versions of the Python packages behind a command. */
#ifndef CG_SOURCES_COMMAND_PACKAGES_H
#define CG_SOURCES_COMMAND_PACKAGES_H

#include "sources/command/walk.h"

/* Puts the facts in the `packages` of the walk's program, where it is a script that this host has
 * installed and nothing could make Python import another copy. */
void cg_packages_read(cg_walk *walk);

#endif
