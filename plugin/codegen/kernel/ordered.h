/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Run a nest whose values pass through its iterations in order.

   A block claims the next tile, and runs only the loop's slice there, to learn
   what each iteration does to the values.  A scan then gives each iteration the
   values that it starts with, and it runs in full.  The last iteration, or the
   first that leaves the loop, is kept for the thread that ends the kernel.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_ORDERED_H
#define ACCPLUG_CODEGEN_KERNEL_ORDERED_H

#include "codegen/kernel/band.h"

/* Run the band RUN, and go on after it in PIECE.  */
void ordered_run (struct flow *piece, struct band_run *run);
/* Whether only the slice is being copied, and STMT is not in it.  */
bool ordered_skips (const struct kernel *kernel, const struct statement *stmt);
/* Whether an iteration ends on this edge, though its loop does not go on.  */
bool ordered_ends_iteration (struct kernel *kernel, edge along);

#endif
