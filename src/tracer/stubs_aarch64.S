#include "tracer/stubs.h"

/* From the stack pointer up: the copied arguments, the frame, q0-7, then x8. */
#define FRAME STUB_STACK_BYTES
#define VECTORS (FRAME + FRAME_SIZE)
#define X8 (VECTORS + 128)
#define TOTAL (X8 + 16)

    .macro each_register_pair operation
    \operation x0, x1, [sp, #FRAME]
    \operation x2, x3, [sp, #FRAME + 16]
    \operation x4, x5, [sp, #FRAME + 32]
    \operation x6, x7, [sp, #FRAME + 48]
    \operation q0, q1, [sp, #VECTORS]
    \operation q2, q3, [sp, #VECTORS + 32]
    \operation q4, q5, [sp, #VECTORS + 64]
    \operation q6, q7, [sp, #VECTORS + 96]
    \operation x8, x9, [sp, #X8]
    .endm

    .text
    .globl stubs
    .hidden stubs
    .type stubs, %function
    .balign STUB_SIZE
stubs:
    .cfi_startproc
    .set index, 0
    .rept STUB_COUNT
    hint #34 /* bti c */
    mov x17, #index
    b .Lenter
    nop
    .set index, index + 1
    .endr

.Lenter:
    stp x29, x30, [sp, #-16]!
    .cfi_def_cfa_offset 16
    .cfi_offset x29, -16
    .cfi_offset x30, -8
    mov x29, sp
    .cfi_def_cfa_register x29
    sub sp, sp, #TOTAL

    each_register_pair stp
    stp x17, x30, [sp, #FRAME + FRAME_INDEX]
    add x0, sp, #FRAME
    bl calls_enter
    tst w0, #0xff
    each_register_pair ldp
    /* A guarded page takes an indirect jump to a function only through x16 or x17. */
    ldr x16, [sp, #FRAME + FRAME_TARGET]
    b.ne .Lfollow
    .cfi_remember_state
    mov sp, x29
    ldp x29, x30, [sp], #16
    .cfi_def_cfa sp, 0
    .cfi_restore x29
    .cfi_restore x30
    br x16

.Lfollow:
    .cfi_restore_state
    .set offset, 0
    .rept STUB_STACK_BYTES / 16
    ldp x9, x10, [x29, #16 + offset]
    stp x9, x10, [sp, #offset]
    .set offset, offset + 16
    .endr
    blr x16
    str x0, [sp, #FRAME + FRAME_RESULT]
    add x0, sp, #FRAME
    bl calls_leave
    ldr x0, [sp, #FRAME + FRAME_RESULT]
    mov sp, x29
    ldp x29, x30, [sp], #16
    .cfi_def_cfa sp, 0
    .cfi_restore x29
    .cfi_restore x30
    ret
    .cfi_endproc
    .size stubs, . - stubs

    .section .note.GNU-stack, "", %progbits
