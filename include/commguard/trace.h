/* Asking, before you set a default, whether it can still take effect.
 *
 *     commguard_timing timing;
 *     commguard_default_timing(session, "NCCL_GRAPH_REGISTER", "0", &timing);
 *     if (timing == COMMGUARD_TOO_LATE)
 *         ...start a fresh worker...
 *
 * Only the recorder can know what a library has read, so the process must run under
 * `commguard trace` or with the variables that `commguard trace --print-env` gives. */
#ifndef COMMGUARD_TRACE_H
#define COMMGUARD_TRACE_H

#include "commguard/commguard.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    /* No recorder, a record with gaps, or a read by a library that may or may not cache. */
    COMMGUARD_TIMING_UNKNOWN,
    COMMGUARD_IN_TIME, /* the variable is unset, and its library has yet to read it or reads it anew
                        */
    COMMGUARD_TOO_LATE,   /* its library has cached something else */
    COMMGUARD_IN_EFFECT,  /* its library has cached this value, or one that it takes alike */
    COMMGUARD_ALREADY_SET /* it has a value, which a default leaves alone, and was not seen cached
                           */
} commguard_timing;

/* `value` is the default that you would set. With NULL, any cached read is COMMGUARD_TOO_LATE.
 * Nothing is set, and the session's results stay as they are. */
COMMGUARD_API commguard_status commguard_default_timing(commguard_session *session,
                                                        const char *variable, const char *value,
                                                        commguard_timing *timing);

#ifdef __cplusplus
}
#endif

#endif
