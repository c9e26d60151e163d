/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The elements that the plan keeps in registers for one iteration.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_PROMOTION_H
#define ACCPLUG_CODEGEN_KERNEL_PROMOTION_H

#include "codegen/kernel/emitter.h"

/* Around each iteration of LOOP.  */
void promotion_begin (struct kernel *kernel, int loop);
void promotion_end (struct kernel *kernel, int loop);
/* Copy the load or store STMT, if it is of such an element.  */
bool copy_promoted (struct kernel *kernel, const struct statement *stmt);

/* Around COUNT iterations of LOOP, at least one, each of which may pass
   elements to the next.  */
void passing_begin (struct kernel *kernel, int loop, tree count);
void passing_end (struct kernel *kernel, int loop);

#endif
