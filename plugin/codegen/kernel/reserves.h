/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keep the partial sums of an inferred reduction from overflowing.

   A thread may get only the positive terms of a sum whose terms cancel.  So
   before each addition a partial sum that has grown huge moves to a reserve,
   which counts in a larger unit.  What stays behind is too small to make any
   later sum overflow.  An inner loop that can run twice needs none: a total
   that is not finite is worked out again in order.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_RESERVES_H
#define ACCPLUG_CODEGEN_KERNEL_RESERVES_H

#include "codegen/kernel/band.h"

/* Move the variable SUM to RESERVE, if there is one and SUM is huge.  */
void reserve_fill (tree sum, tree reserve);
/* Add what RESERVE stands for to SUM.  */
void reserve_drain (tree sum, tree reserve);
/* PART holds a total, which is about to be added to the variable BEFORE.  Pass
   its reserve on, or else add that to BEFORE.  */
void reserve_settle (const struct partial *part, tree before);
/* The same for a PART that HEAD adds to an element.  KEPT is the variable that
   stands for that around HEAD, if any; IS_WRITER is for one of its threads.  */
void reserve_settle_element (struct kernel *kernel, int head,
                             const struct partial *part, tree kept,
                             tree is_writer);

/* Give a reserve to each of LOOP's PARTS that needs one, and list it there.  */
void reserves_begin (struct kernel *kernel, int loop, partial_list *parts);
/* No more is added to PARTS, which are about to be combined.  */
void reserves_close (struct kernel *kernel, partial_list parts);
/* How many sums have one; and give up all but the first COUNT.  */
int reserves_count (struct kernel *kernel);
void reserves_end (struct kernel *kernel, int count);
/* Moves that would put the reserves back as they are now.  */
move_list reserves_save (struct kernel *kernel);
/* Whether they are filled in a form that vectorises.  */
void reserves_avoid_branches (struct kernel *kernel, bool avoids);

/* STMT is about to run; and MEMORY, which ACCESS touches, has been updated.  */
void reserves_before (struct kernel *kernel, const struct statement *stmt);
void reserves_after_store (struct kernel *kernel, int access, tree memory);
/* Take those of RUN's totals again that are not finite.  */
void resum (const struct band_run *run);

#endif
