/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Run several iterations of a band in one thread, statement by statement.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_IN_STEP_H
#define ACCPLUG_CODEGEN_KERNEL_IN_STEP_H

#include "codegen/kernel/band.h"

/* Give RUN its tile of copies, each with sums of its own; and add those up.  */
void in_step_begin (struct band_run *run);
void in_step_end (const struct band_run *run);
/* Run the tile whose first iteration the positions have.  */
void run_in_step (const struct band_run *run);

/* Run as many iterations as give each of THREADS a whole tile, and move FIRST,
   this thread's number, past them.  */
void run_whole_rounds (const struct band_run *run, tree first, tree threads);
/* Run the iterations from FIRST on, a few at a time and THREADS apart.  */
void run_ragged_rounds (struct band_run run, tree first, tree threads);

#endif
