/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a routine's cooperative version has in place of a launch.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_ROUTINE_H
#define ACCPLUG_CODEGEN_KERNEL_ROUTINE_H

#include "codegen/kernel/cooperative.h"

/* The levels whose threads call it, and its accplug_gang_mode.  */
unsigned routine_levels (const struct kernel *kernel);
tree routine_gang_mode (const struct kernel *kernel);
/* What is left of the workspace of the threads of LEVELS.  */
struct workspace routine_workspace (const struct kernel *kernel,
                                    unsigned levels);
/* BYTES for the threads that differ only in LEVELS.  When they come here again,
   they get the same memory if it is large enough.  */
tree routine_storage (struct kernel *kernel, unsigned levels, tree bytes);
/* The same, taken once as the routine starts.  */
tree routine_fixed_storage (struct kernel *kernel, unsigned levels, tree bytes);

#endif
