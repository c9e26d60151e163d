/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Rows that leave a long inner loop to their whole block.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_BALANCE_H
#define ACCPLUG_CODEGEN_KERNEL_BALANCE_H

#include "codegen/kernel/band.h"

void spread_balanced (const struct band_run *run);
/* What a row runs now of an inner band of COUNT iterations.  */
tree balanced_count (struct kernel *kernel, tree count);

#endif
