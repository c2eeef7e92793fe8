/* Collects snapshots, and makes them the ranks of the running job. */
#ifndef CG_SOURCES_SNAPSHOT_GATHER_H
#define CG_SOURCES_SNAPSHOT_GATHER_H

#include "sources/snapshot/body.h"
#include "sources/snapshot/likeness.h"
#include "sources/snapshot/roll.h"
#include "sources/source.h"

typedef struct {
    cg_world *world;
    cg_arena *scratch;
    cg_map texts;
    cg_map parts[CG_BODY_MEMBERS]; /* by their text */
    cg_map bodies;                 /* by their parts */
    cg_map alike;                  /* in a large job, bodies by their likeness */
    cg_likeness likeness;
    cg_span likely[CG_BODY_MEMBERS];
    cg_body *latest;
    bool failed; /* the latest snapshot could not be used */
    cg_roll *roll;
} cg_gathering;

cg_gathering *cg_gathering_new(cg_world *world);

/* Takes a whole snapshot. Returns NULL, or why it cannot be used, which lasts until the next call.
 */
const char *cg_gathering_add(cg_gathering *gathering, const cg_scan *scan, cg_location where);

/* Makes the ranks, and derives the job's layout where all of them reported. */
void cg_gathering_finish(cg_gathering *gathering);

#endif
