/* Who reported: the record that snapshots leave on their job, for the checks that count ranks. */
#ifndef CG_SOURCES_SNAPSHOT_ROLL_H
#define CG_SOURCES_SNAPSHOT_ROLL_H

#include "sources/snapshot/snapshot.h"

typedef struct {
    cg_snapshot_author author;
    cg_location where;
    struct cg_body *body;
    cg_subject *subject;
    /* The device that the rank is known to use, by any name that is unique on its host, or NULL. */
    const char *claim;
    const char *uuids; /* its own list of GPUs, where its body holds only a sample */
} cg_roll_entry;

typedef struct {
    CG_VECTOR(cg_roll_entry) entries; /* by rank, then host; those without a rank first */
    int usual_world_size;             /* what most snapshots say; -1 where not known */
    int world_size;                   /* the same, unless one is stated */
    bool ranked;                      /* some snapshot has a rank */
    bool partial;                     /* ranks that are not here were never asked */
} cg_roll;

extern const cg_record_kind cg_roll_records;

/* NULL for a job without snapshots. */
const cg_roll *cg_roll_of(const cg_subject *job);

/* The ranks below the world size, or else below the highest rank, that did not report. */
cg_numbers cg_roll_missing(cg_arena *arena, const cg_roll *roll);

#endif
