/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Emit a plan's barriers, and those that code needs which several threads run
   alike.  They all compute and read there, but only the first writes or
   calls.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_BARRIER_H
#define ACCPLUG_CODEGEN_KERNEL_BARRIER_H

#include "codegen/kernel/emitter.h"

/* Emit NODE if it is a barrier; it may be null.  */
void barrier_emit (struct kernel *kernel, const struct plan_node *node);

/* Whether each row runs BLOCK once, and then has nothing left to combine.  */
bool all_rows_pass (struct kernel *kernel, const struct block *block);

/* These keep the others from reading too late or too early.  */
void barrier_begin_block (struct kernel *kernel, const struct block *block);
void barrier_end_block (struct kernel *kernel, const struct block *block);
/* STMT is about to run on the threads of GROUP.  Return whether it is for the
   first of them alone.  */
bool barrier_before (struct kernel *kernel, const struct statement *stmt,
                     unsigned group);
/* They have just met.  */
void barrier_passed (struct kernel *kernel);

#endif
