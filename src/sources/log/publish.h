/* Turns the digests of all logs into the running job's ranks, facts and hits. */
#ifndef CG_SOURCES_LOG_PUBLISH_H
#define CG_SOURCES_LOG_PUBLISH_H

#include "sources/log/digest.h"

typedef CG_VECTOR(const cg_digest *) cg_digests;

/* A process as all the logs together show it: its stdout and stderr may be different files. */
typedef struct {
    const cg_log_process *process;
    const cg_digest *digest;
    size_t file;
    size_t writer; /* an index of cg_log_writers.items */
} cg_log_part;

typedef struct {
    const char *host;
    int pid;
    int rank; /* or -1 */
    int label, task, member, members;
    bool anonymous;
    CG_VECTOR(const cg_log_part *) parts;
    const cg_subject *subject;
} cg_log_writer;

typedef struct {
    CG_VECTOR(cg_log_writer) items;
    int world_size; /* of the largest communicator, or 0 */
    size_t hosts;   /* that the library named */
} cg_log_writers;

/* Joins the processes of all digests, and decides their ranks. */
cg_log_writers cg_log_identify(cg_arena *arena, cg_digests digests);

void cg_log_publish(cg_world *world, cg_digests digests);

#endif
