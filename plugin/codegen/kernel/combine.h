/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Combine the threads' partial results.  The order depends only on the launch's
   shape, so results repeat.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_COMBINE_H
#define ACCPLUG_CODEGEN_KERNEL_COMBINE_H

#include "codegen/kernel/emitter.h"

/* A value that threads build up apart, and then combine.  */
struct partial
{
  tree variable;
  enum reduction_op op;
  const struct carried_value *scalar; /* What it is a part of, if that...  */
  int access;                         /* ...or an element; else -1.  */
  tree stamp; /* For a last value: the iteration that set it, from 1.  */
  tree key;   /* If the best counts rather than the last: how good it is.  */
  bool may_overflow;
  /* Its own reserve, and that of the partial sum which it will be added to.  */
  tree reserve, outer_reserve;
};

typedef LIST (struct partial) partial_list;

/* Run a body on one thread of the grid, once PARTS hold the totals and all
   others have ended.  Threads that differ only in REDUNDANT hold the same.  */
#define AFTER_GRID(kernel, parts, redundant)                                   \
  EMIT_IF (combine_grid (kernel, parts, redundant))                            \
    EMIT_IF (finish_last_block (kernel))                                       \
      for ((kernel)->runs_alone = true; (kernel)->runs_alone;                  \
           (kernel)->runs_alone = false)

struct partial partial_of (tree variable, enum reduction_op op);
struct partial scalar_partial (struct kernel *kernel,
                               const struct carried_value *scalar);
/* Make PART a value that changes nothing when it is combined.  */
void partial_reset (const struct partial *part);
/* Combine OTHER into PART.  */
void partial_take (const struct partial *part, const struct partial *other);
/* EARLIER and LATER combined, with a NaN treated as the loop would.  */
tree combine_in_order (struct reducer by, tree earlier, tree later);

/* Give the total to all the threads that differ only in LEVELS.  Those that
   differ only in REDUNDANT hold one and the same part.  */
void combine (struct kernel *kernel, const struct partial *part,
              unsigned levels, unsigned redundant);
/* Give the first thread's VARIABLE to all that differ only in LEVELS.  */
void broadcast (struct kernel *kernel, tree variable, unsigned levels);
/* The shared memory that those two use.  A routine gets it from its caller.  */
tree exchange_area (struct kernel *kernel);
void exchange_area_set (struct kernel *kernel, tree area);

/* Where several blocks share each row: the variable for how many rows there
   are.  Only the last of a row's blocks gets past combine_pieces.  */
tree *split_rows (struct kernel *kernel);
void combine_pieces (struct kernel *kernel, partial_list parts);
/* For AFTER_GRID: whether this is the last block, and its first thread.  */
tree combine_grid (struct kernel *kernel, partial_list parts,
                   unsigned redundant);
tree finish_last_block (struct kernel *kernel);

#endif
