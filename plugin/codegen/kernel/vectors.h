/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a CPU kernel does so that GCC can vectorise its loops.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_VECTORS_H
#define ACCPLUG_CODEGEN_KERNEL_VECTORS_H

#include "codegen/kernel/emitter.h"

/* Run most of COUNT iterations of LOOP in strips, where each place in a strip
   has sums of its own; return how many ran.  */
tree run_strips (struct kernel *kernel, int loop, tree count);
/* Copy STMT if it is fmax or fmin, which on a CPU would stay a call.  */
bool copy_extremum (struct kernel *kernel, const struct statement *stmt);

#endif
