/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Emit a plan's collectives: what a band's threads accumulate apart, from its
   start to its totals.  These are called in order.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_COLLECTIVE_H
#define ACCPLUG_CODEGEN_KERNEL_COLLECTIVE_H

#include "codegen/kernel/band.h"

/* Start the current copy's parts of what the band at HEAD leaves.  */
partial_list partials_begin (struct kernel *kernel, int head);

/* Give RUN its parts, before its iterations; and end them after.  */
void collective_begin (struct band_run *run);
void collective_close (struct band_run *run);
/* Give the totals to all the threads that the inner band's NODE names.  */
void collective_combine (struct band_run *run, const struct plan_node *node);
/* Whether the kernel's own band has totals for the last block to find.  If not,
   do all that is left.  */
bool collective_needs_grid (struct band_run *run);
/* Add the totals to what came before the band.  */
void collective_deliver (struct band_run *run);

#endif
