/* Telling a job that gives its own size from one that takes it from its rank table or its pods. */
#ifndef CG_SOURCES_COUNTED_H
#define CG_SOURCES_COUNTED_H

#include "sources/command/layout.h"

/* Whether the job's command, or a source that was read before, says how many ranks it starts. */
static inline bool cg_counts_own_ranks(const cg_subject *job)
{
    return cg_fact_get_int(job, "job.local_ranks", 0) ||
           cg_fact_get_int(job, "launch.local_ranks", 0) ||
           cg_fact_get_int(job, "launch.world_size", 0) || cg_starts_own_ranks(job);
}

#endif
