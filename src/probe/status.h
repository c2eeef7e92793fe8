/* How far one rank has come, as it tells the others. */
#ifndef CG_PROBE_STATUS_H
#define CG_PROBE_STATUS_H

#include "base/text.h"

/* Texts are NULL where there is nothing to tell. */
typedef struct {
    int rank;
    const char *host;
    int64_t step;      /* grows alike on every rank */
    const char *stage; /* "the all-reduce in the tensor group" */
    const char *plan;  /* what every rank must have been asked to do alike */
    const char *fault, *fault_stage;
    bool fatal;       /* the rank cannot go on */
    bool unusable;    /* the fault is one of usage or installation */
    bool signalled;   /* it was told to end */
    cg_numbers times; /* nanoseconds for each transfer, two for each row of measurements */
} cg_status;

typedef CG_VECTOR(cg_status) cg_statuses;

/* One line. */
cg_bytes cg_status_write(cg_arena *arena, const cg_status *status);

/* Reads a note's first line, and leaves the rest in `note`. */
bool cg_status_read(cg_arena *arena, cg_bytes *note, cg_status *status);

#endif
