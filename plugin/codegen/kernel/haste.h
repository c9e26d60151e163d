/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Run a loop with the plain formula for its complex products.

   C gives another result only where that formula yields a NaN.  The loop stores
   nothing, so a thread that has met one can run it again with care.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_HASTE_H
#define ACCPLUG_CODEGEN_KERNEL_HASTE_H

#include "codegen/kernel/emitter.h"

/* Run LOOP in haste, and go on after it unless that left a doubt.  */
void run_hastily (struct flow *piece, int loop);
/* Copy STMT, for the current copy, if it is such a product.  */
bool copy_hasty_product (struct kernel *kernel, const struct statement *stmt);

#endif
