/* The loaded objects: who a caller is, and catching each new library before any of its code runs.
 */
#ifndef CG_TRACER_MODULES_H
#define CG_TRACER_MODULES_H

#include "tracer/elf.h"

/* A place in the job's code or data. Module 0 is none. */
typedef struct {
    int module;
    uintptr_t offset;
    bool vendor; /* in a library that has a vendor's file name */
} place;

/* None of these may be called with the lock held: they take the loader's first. */
void modules_start(const elf_object *libc, bool before_constructors);
void modules_refresh(void);
/* Leaves new objects alone: another thread's dlopen() may be about to announce them. */
void modules_note_unloads(void);
void modules_finish(void);

/* Needs no lock. */
place modules_locate(uintptr_t address);

#endif
