/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A loop whose operands pass through shared memory, a chunk at a time.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_STAGES_H
#define ACCPLUG_CODEGEN_KERNEL_STAGES_H

#include "codegen/kernel/emitter.h"

/* One value that a thread fetches for each chunk: its variable, its iteration
   in the chunk, and its bytes from the stage's SOURCE and from its TARGET.  */
struct share
{
  tree value, iteration, from, to;
};

/* One such operand.  */
struct stage
{
  int access;
  int along;                    /* The band's loop that moves it...  */
  const struct loop_plan *side; /* ...and that loop's plan.  */
  tree type;
  int pitch;    /* The bytes of one iteration's values.  */
  tree buffers; /* The first of the two, in shared memory.  */
  /* Where this thread's values for a round lie in them, and the address of
     those for this iteration.  */
  tree round_start, reading;
  /* Where the first value that it fetches comes from, and goes.  */
  tree source, target;
  LIST (struct share) shares;
};

/* Those of the loop being run.  */
struct stages
{
  LIST (struct stage) all;
};

/* Run the loop of SEQUENCE.  */
void run_staged (struct flow *piece, const struct plan_node *sequence);
/* Copy STMT if it is a load from a stage.  */
bool copy_staged (struct kernel *kernel, const struct statement *stmt);

/* Where the value for the block's iteration INDEX lies in STAGE, in bytes. This
   only moves bits, so it can be applied to the parts of a sum.  */
tree stage_slot (const struct stage *stage, tree index);
/* Begin a ROUND of iterations, in which this thread reads STAGE at BYTES past
   its own place, COUNT values at a time.  */
void stage_start_reading (struct team *team, const struct stage *stage,
                          int round, tree bytes, int count);

#endif
