/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A thread's sequential loop, several iterations at a time, with the loads that
   the plan takes out of them.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_UNROLLED_H
#define ACCPLUG_CODEGEN_KERNEL_UNROLLED_H

#include "codegen/kernel/emitter.h"

/* Run the loop of SEQUENCE in rounds, or all at once if it is short.  */
void run_unrolled (struct flow *piece, const struct plan_node *sequence);
/* Deal with the load or store STMT; return whether nothing is left to do.  */
bool copy_held (struct kernel *kernel, const struct statement *stmt);
/* Whether the forwarded LOAD has its register.  */
bool is_forwarded (struct kernel *kernel, int load);

#endif
