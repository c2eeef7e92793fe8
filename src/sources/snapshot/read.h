/* Files and streams of snapshots as an input of `check`. */
#ifndef CG_SOURCES_SNAPSHOT_READ_H
#define CG_SOURCES_SNAPSHOT_READ_H

#include "sources/input.h"

cg_match cg_snapshots_match(const cg_input *input);
void cg_snapshots_read(cg_world *world, cg_input *input, void **state);
void cg_snapshots_finish(cg_world *world, void *state);

#endif
