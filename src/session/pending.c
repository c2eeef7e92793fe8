/* Placeholders for sources that are not written yet. Each goes when its source lands. */
#include "sources/trace/self.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define PENDING __attribute__((weak))

PENDING cg_cached_read cg_trace_self_read(cg_arena *arena, const char *variable)
{
    return (cg_cached_read){0};
}
PENDING cg_state cg_trace_self_allocated_first(cg_arena *arena)
{
    return CG_UNKNOWN;
}
