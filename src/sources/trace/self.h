/* What the recorder has seen of this very process, for a program that asks before it acts. */
#ifndef CG_SOURCES_TRACE_SELF_H
#define CG_SOURCES_TRACE_SELF_H

#include "base/file.h"

typedef struct {
    /* CG_KNOWN: the library has read the variable and will not read it again. CG_ABSENT: a new
     * value would still be read. CG_UNKNOWN: no recorder, a record with gaps, or a read by a
     * library of which we do not know whether it caches. */
    cg_state state;
    const char *value;   /* what it read; NULL where the variable was unset */
    const char *reader;  /* the library's file name */
    const char *version; /* the library's, or NULL */
} cg_cached_read;

cg_cached_read cg_trace_self_read(cg_arena *arena, const char *variable);

/* Whether this process allocated Ascend device memory while it had no communicator. */
cg_state cg_trace_self_allocated_first(cg_arena *arena);

#endif
