/* How many graphs may be running at once on each device. Graphs on one stream take turns, and a
 * graph is known to be over only once the job has waited for it, so the count is an upper bound.
 * Each new peak goes into the record. */
#ifndef CG_TRACER_GRAPHS_H
#define CG_TRACER_GRAPHS_H

#include "tracer/system.h"

void graphs_start(int device, uintptr_t stream, uintptr_t graph);
void graphs_finish_stream(uintptr_t stream);
void graphs_finish_device(int device);

/* With the lock held. */
void graphs_forget(void);

#endif
