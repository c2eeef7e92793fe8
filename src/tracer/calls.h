/* Seeing calls into vendors' libraries. A watched function's entry in its own library's symbol
 * table is pointed at a stub, so linked calls, RTLD_LOCAL libraries and dlsym() all arrive there,
 * while the loader still decides which look-ups succeed and which copy they find.
 *
 * All of these are called with the lock held. */
#ifndef CG_TRACER_CALLS_H
#define CG_TRACER_CALLS_H

#include "tracer/elf.h"

/* Returns what the object is by its exports, as CG_EXPORTS_* bits. */
unsigned calls_hook(const elf_object *object, int module);
bool calls_any_vendor_hooked(void);
/* The stub for a real function, or 0. */
uintptr_t calls_stub_for(uintptr_t function);

bool calls_still_hooked(int module);
void calls_forget(int module);

/* Records, once, that calls may have gone unseen. */
void calls_missed(const char *reason);
void calls_after_fork(void);

#endif
