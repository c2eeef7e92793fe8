/* Kubernetes manifests as a source: each container that launches or holds accelerators is a job. */
#ifndef CG_SOURCES_KUBERNETES_KUBERNETES_H
#define CG_SOURCES_KUBERNETES_KUBERNETES_H

#include "sources/input.h"

void cg_kubernetes_read(cg_world *world, cg_input *input);

/* On the first of several jobs whose pods are ranks of one communicator: the record is a
 * cg_subjects that holds them all. */
extern const cg_record_kind cg_role_records;

#endif
