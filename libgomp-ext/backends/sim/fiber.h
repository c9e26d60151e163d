/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Fibers: stacks that take turns on one thread.  */

#ifndef ACCPLUG_BACKENDS_SIM_FIBER_H
#define ACCPLUG_BACKENDS_SIM_FIBER_H

#include "support/range-map.h"

/* All zero at first.  One that is never started stands for a thread's stack. */
struct fiber
{
  char *stack;
  void *stack_pointer;
  void *sanitizer;
};

/* Make the next switch to FIBER call ENTRY, which must not return.  Its stack
   is made once and kept.  */
void fiber_start (struct fiber *fiber, void (*entry) (void));

/* Leave FROM, which is running, for TO.  */
void fiber_switch (struct fiber *from, struct fiber *to);

/* Whether any of MEMORY is FIBER's stack.  */
bool fiber_meets (const struct fiber *fiber, struct range memory);

#endif
