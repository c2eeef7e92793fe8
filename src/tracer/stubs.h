/* The stubs that stand in for vendors' functions (stubs_ARCH.S). Each saves the argument registers
 * in a frame and calls calls_enter(). It then jumps to the real function, so that any signature
 * works; or, to follow the call, calls it with a copy of the stack's arguments and then
 * calls_leave(). */
#ifndef CG_TRACER_STUBS_H
#define CG_TRACER_STUBS_H

#define STUB_COUNT 1024
#define STUB_SIZE 16
/* The most that a followed function takes on the stack: an ncclUniqueId. */
#define STUB_STACK_BYTES 128

#define FRAME_INDEX 64
#define FRAME_CALLER 72
#define FRAME_TARGET 80
#define FRAME_RESULT 88
#define FRAME_SIZE 128

#ifndef __ASSEMBLER__
#include "tracer/system.h"

typedef struct {
    uintptr_t arguments[8];
    size_t index;
    uintptr_t caller, target;
    intptr_t result;
    /* From here on it is calls_enter()'s to fill for calls_leave(). */
    uint64_t ticket;
    bool recorded;
    int device;
    uint64_t reserved[2];
} stub_frame;

_Static_assert(offsetof(stub_frame, index) == FRAME_INDEX &&
                   offsetof(stub_frame, result) == FRAME_RESULT && sizeof(stub_frame) == FRAME_SIZE,
               "the stubs lay the frame out by hand");

extern PRIVATE const char stubs[];

/* Sets the frame's target, and returns whether to follow the call. */
bool calls_enter(stub_frame *frame);
void calls_leave(stub_frame *frame);
#endif

#endif
