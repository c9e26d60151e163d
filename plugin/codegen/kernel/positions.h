/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where a thread is in the band that it is running.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_POSITIONS_H
#define ACCPLUG_CODEGEN_KERNEL_POSITIONS_H

#include "codegen/kernel/emitter.h"

/* A copy's number has this many bits for each loop of its band.  */
enum
{
  STEP_BITS = 4,
  STEP_MASK = (1 << STEP_BITS) - 1
};

/* For one loop of that band; COUNT is null for other loops.  */
struct position
{
  tree count, iteration;
  tree run;       /* On the CPU: how many iterations follow at once.  */
  unsigned shift; /* Which bits of a copy's number move along it...  */
  tree stride;    /* ...and how far.  Its type may be narrow.  */

  tree repeats;     /* How many steps a tile at the edge was moved back.  */
  tree left;        /* If not null, a copy that would go this far stays at 0. */
  tree block_start; /* The first iteration of the block's tile.  */
};

/* STEPS strides of PLACE.  */
tree position_strides (const struct position *place, int steps);
/* Whether COPY stays short of what is left.  */
tree position_is_inside (const struct position *place, unsigned copy);
/* How far the current copy is along LOOP from the first, and where that is.  */
tree position_distance (const struct kernel *kernel, int loop);
tree position_of (const struct kernel *kernel, int loop);
/* Whether the current copy is an iteration of this thread's own.  */
tree is_present (struct kernel *kernel);
/* In a triangle: the position at which LOOP starts in the current copy, and the
   one at which ROW ends.  */
tree row_shift (const struct kernel *kernel, int loop);
tree row_end (struct kernel *kernel, tree row);
/* LOOP's ITERATION, with its width shown where that is known.  */
tree narrowed (const struct kernel *kernel, int loop, tree iteration);

#endif
