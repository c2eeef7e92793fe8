/* The nodes that FlagScale's runner starts a job on, and the variables that each one gets. */
#ifndef CG_SOURCES_FLAGSCALE_NODES_H
#define CG_SOURCES_FLAGSCALE_NODES_H

#include "sources/flagscale/hydra.h"

typedef struct {
    const char *host;
    const char *type; /* NULL where the hostfile gives none */
    int64_t slots;
    cg_location where;
} cg_node;

typedef CG_VECTOR(cg_node) cg_nodes;

/* The nodes in a hostfile, whose faults go to the job. None where it cannot be read. */
cg_nodes cg_hostfile_read(cg_world *world, cg_subject *job, const char *path, cg_location named_at);

/* Puts experiment.envs on a job. With a hostfile, it adds a subject for each node, which has its
 * own variables and platform. `trains` is whether the runner decides the number of ranks. */
void cg_flagscale_place(cg_hydra *hydra, cg_subject *job, bool trains);

#endif
