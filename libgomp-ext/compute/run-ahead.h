/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Whether a synchronous region may return before its kernels end.

   If it hands nothing to the host, only a clock can tell.  So it may return
   early if it was short when last timed at this size, and if the device then
   stays only a little behind the host.  Every other region waits, and is timed
   while it does.  */

#ifndef ACCPLUG_COMPUTE_RUN_AHEAD_H
#define ACCPLUG_COMPUTE_RUN_AHEAD_H

#include "compute/frame.h"

/* Add LAUNCH, which is about to be queued, to the frame's size.  */
void run_ahead_note_launch (struct frame *frame, const struct launch *launch);

/* Wait for the frame's kernels, unless the host may run ahead.  */
void run_ahead_finish (struct frame *frame);

#endif
