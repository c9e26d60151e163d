/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A function's own run-time-sized memory on a GPU.  */

#ifndef ACCPLUG_TARGET_SCRATCH_H
#define ACCPLUG_TARGET_SCRATCH_H

/* In cfun, take alloca's memory from the heap, since the back end has no
   alloca; and take small blocks that the function itself frees from its
   stack, since the heap is slow.  */
void place_scratch_memory ();

#endif
