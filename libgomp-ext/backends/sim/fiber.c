/* Switch stacks.  swapcontext makes a system call each time, which a barrier
   among a thousand lanes cannot afford, so the switch is our own.  */

#include "backends/sim/fiber.h"
#include "support/message.h"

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

enum
{
  SAVED_REGISTERS = 6
};

__attribute__ ((naked, noipa)) static void
swap_stacks (__attribute__ ((unused)) void **from,
             __attribute__ ((unused)) void *to)
{
  __asm__("push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
          "mov %rsp, (%rdi); mov %rsi, %rsp\n"
          "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp; ret");
}

void
fiber_start (struct fiber *fiber, void (*entry) (void))
{
  if (!fiber->stack)
    make_stack (fiber);
  /* Tops at the same offset in their pages would share a few cache sets.  */
  size_t stagger = (uintptr_t)fiber->stack / STACK_BYTES * 320 % 4096;
  void **top = (void **)(fiber->stack + STACK_BYTES - stagger);
  *--top = NULL; /* Where ENTRY would return to; it ends a backtrace.  */
  *--top = (void *)entry;
  fiber->stack_pointer = top - SAVED_REGISTERS;
}

void
fiber_switch (struct fiber *from, struct fiber *to)
{
  announce_switch (from, to);
  swap_stacks (&from->stack_pointer, to->stack_pointer);
}
