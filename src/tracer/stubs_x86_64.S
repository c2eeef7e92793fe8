#include "tracer/stubs.h"

/* From the stack pointer up: the copied arguments, the frame, xmm0-7, then rax. */
#define FRAME STUB_STACK_BYTES
#define VECTORS (FRAME + FRAME_SIZE)
#define RAX (VECTORS + 128)
#define TOTAL (RAX + 16)

    .text
    .globl stubs
    .hidden stubs
    .type stubs, @function
    .balign STUB_SIZE
stubs:
    .cfi_startproc
    .set index, 0
    .rept STUB_COUNT
    endbr64
    movl $index, %r11d
    jmp .Lenter
    .balign STUB_SIZE
    .set index, index + 1
    .endr

.Lenter:
    pushq %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    movq %rsp, %rbp
    .cfi_def_cfa_register %rbp
    subq $TOTAL, %rsp
    andq $-16, %rsp

    .set offset, FRAME
    .irp register, rdi, rsi, rdx, rcx, r8, r9
    movq %\register, offset(%rsp)
    .set offset, offset + 8
    .endr
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movaps %xmm\n, VECTORS + 16 * \n(%rsp)
    .endr
    movq %rax, RAX(%rsp)
    movq %r11, FRAME + FRAME_INDEX(%rsp)
    movq 8(%rbp), %rax
    movq %rax, FRAME + FRAME_CALLER(%rsp)

    leaq FRAME(%rsp), %rdi
    call calls_enter
    testb %al, %al

    .set offset, FRAME
    .irp register, rdi, rsi, rdx, rcx, r8, r9
    movq offset(%rsp), %\register
    .set offset, offset + 8
    .endr
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movaps VECTORS + 16 * \n(%rsp), %xmm\n
    .endr
    movq RAX(%rsp), %rax
    movq FRAME + FRAME_TARGET(%rsp), %r11
    jnz .Lfollow
    .cfi_remember_state
    leave
    .cfi_def_cfa %rsp, 8
    .cfi_restore %rbp
    jmp *%r11

.Lfollow:
    .cfi_restore_state
    .set offset, 0
    .rept STUB_STACK_BYTES / 16
    movups 16 + offset(%rbp), %xmm8
    movaps %xmm8, offset(%rsp)
    .set offset, offset + 16
    .endr
    call *%r11
    movq %rax, FRAME + FRAME_RESULT(%rsp)
    leaq FRAME(%rsp), %rdi
    call calls_leave
    movq FRAME + FRAME_RESULT(%rsp), %rax
    leave
    .cfi_def_cfa %rsp, 8
    ret
    .cfi_endproc
    .size stubs, . - stubs

    .section .note.GNU-stack, "", @progbits
