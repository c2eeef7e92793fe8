/* This process's record. The file is opened for each addition, so the job never meets a descriptor
 * of ours, and what is written outlives a SIGKILL and is visible from other hosts. */
#ifndef CG_TRACER_RECORD_H
#define CG_TRACER_RECORD_H

#include "tracer/line.h"

/* Both are called with the lock held. The first returns whether the environment asks for a record.
 */
bool record_start(char *const *environment);
void record_restart_after_fork(void);

/* The process that the record is for. A vfork child shares our memory but has another id. */
int record_owner(void);
/* Whether we are in a child that was made without the fork handlers, as _Fork() and clone() do. */
bool record_missed_fork(void);
const char *record_path(void);
const char *record_folder(void);

/* One event at a time, with the lock held. */
line *record_begin(const char *kind);
void record_commit(void);

/* Whole lines from the caller's own buffer. It needs no lock and is safe after vfork. */
void record_append(const line *lines);

/* Notes the last call in place, without the lock. The ticket lets its return be noted. */
uint64_t record_call_entered(const char *function, bool followed);
void record_call_returned(uint64_t ticket);

#endif
