/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Emit a plan's sequences: the loops that a thread runs in order.

   The copier follows the program's own control flow, and asks here at each
   loop.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_SEQUENCE_H
#define ACCPLUG_CODEGEN_KERNEL_SEQUENCE_H

#include "codegen/kernel/emitter.h"

/* These three are flow_hooks.  */
bool sequence_enter (struct flow *piece, int loop);
void sequence_exit (struct kernel *kernel, int loop);
bool sequence_is_vector (struct kernel *kernel, int loop);

/* One pass through LOOP's body.  */
void run_iteration (struct kernel *kernel, int loop);
/* This thread's iterations of LOOP, a member of the band being run.  */
void run_share (struct kernel *kernel, int loop, struct memo start);

#endif
