/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Switch stacks.  swapcontext makes a system call each time, which a barrier
   among a thousand lanes cannot afford, so the switch is our own.  */

#include "backends/sim/fiber.h"
#include "support/message.h"

#include <string.h>
#include <sys/mman.h>

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#endif

enum
{
  /* More than a GPU's thread can have.  Only the pages that are used count.  */
  STACK_BYTES = 1 << 20,
  GUARD_BYTES = 64 << 10
};

static void
make_stack (struct fiber *fiber)
{
  fiber->stack
      = mmap (NULL, STACK_BYTES, PROT_READ | PROT_WRITE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (fiber->stack == MAP_FAILED)
    fatal (NULL, "the host has no address space left for sim's lanes\n"
                 "  raise ulimit -v, or use a smaller vector_length");
  mprotect (fiber->stack, GUARD_BYTES, PROT_NONE);
#ifdef __SANITIZE_THREAD__
  fiber->sanitizer = __tsan_create_fiber (0);
#endif
}

static void
announce_switch (struct fiber *from, struct fiber *to)
{
#ifdef __SANITIZE_THREAD__
  from->sanitizer = __tsan_get_current_fiber ();
  __tsan_switch_to_fiber (to->sanitizer, 0);
#else
  (void)from;
  (void)to;
#endif
}

/* Push the registers that a callee preserves, store the stack pointer in *FROM,
   and pop them from TO.  A new stack holds FRAME_WORDS, with its entry point as
   word RETURN_WORD and a null address for that to return to.  */
__attribute__ ((visibility ("hidden"))) void fiber_swap_stacks (void **from,
                                                                void *to);

#if defined __x86_64__
#define FRAME_WORDS 8
#define RETURN_WORD 6
#define SWAP_STACKS                                                            \
  "push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"         \
  "mov %rsp, (%rdi); mov %rsi, %rsp\n"                                         \
  "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp; ret\n"
#elif defined __aarch64__
#define FRAME_WORDS 20
#define RETURN_WORD 1
#define SWAP_STACKS                                                            \
  "stp x29, x30, [sp, -160]!; stp x19, x20, [sp, 16]\n"                        \
  "stp x21, x22, [sp, 32]; stp x23, x24, [sp, 48]; stp x25, x26, [sp, 64]\n"   \
  "stp x27, x28, [sp, 80]; stp d8, d9, [sp, 96]; stp d10, d11, [sp, 112]\n"    \
  "stp d12, d13, [sp, 128]; stp d14, d15, [sp, 144]\n"                         \
  "mov x2, sp; str x2, [x0]; mov sp, x1\n"                                     \
  "ldp x19, x20, [sp, 16]; ldp x21, x22, [sp, 32]; ldp x23, x24, [sp, 48]\n"   \
  "ldp x25, x26, [sp, 64]; ldp x27, x28, [sp, 80]; ldp d8, d9, [sp, 96]\n"     \
  "ldp d10, d11, [sp, 112]; ldp d12, d13, [sp, 128]\n"                         \
  "ldp d14, d15, [sp, 144]; ldp x29, x16, [sp], 160; mov x30, 0; ret x16\n"
#else
#error "sim's lanes need a stack switch for this processor"
#endif

__asm__(".pushsection .text; .p2align 4\n"
        ".globl fiber_swap_stacks; .hidden fiber_swap_stacks\n"
        ".type fiber_swap_stacks, %function; fiber_swap_stacks:\n" SWAP_STACKS
        ".size fiber_swap_stacks, . - fiber_swap_stacks; .popsection");

void
fiber_start (struct fiber *fiber, void (*entry) (void))
{
  if (!fiber->stack)
    make_stack (fiber);
  /* Tops at the same offset in their pages would share a few cache sets.  */
  size_t stagger = (uintptr_t)fiber->stack / STACK_BYTES * 320 % 4096;
  void **frame = (void **)(fiber->stack + STACK_BYTES - stagger) - FRAME_WORDS;
  memset (frame, 0, FRAME_WORDS * sizeof *frame);
  frame[RETURN_WORD] = (void *)entry;
  fiber->stack_pointer = frame;
}

void
fiber_switch (struct fiber *from, struct fiber *to)
{
  announce_switch (from, to);
  fiber_swap_stacks (&from->stack_pointer, to->stack_pointer);
}

bool
fiber_meets (const struct fiber *fiber, struct range memory)
{
  return fiber->stack
         && range_meets (range_of (fiber->stack, STACK_BYTES), memory);
}
