/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Scalars that the region kept in registers, on their way back to memory.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_RESULTS_H
#define ACCPLUG_CODEGEN_KERNEL_RESULTS_H

#include "codegen/kernel/emitter.h"

/* Before and after a region that every gang runs.  */
void results_begin (struct kernel *kernel);
void results_finish (struct kernel *kernel);
void copy_result (struct kernel *kernel, const struct statement *marker);

#endif
