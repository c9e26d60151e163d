/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Add up a staged product of doubles on the tensor cores.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_TENSORS_H
#define ACCPLUG_CODEGEN_KERNEL_TENSORS_H

#include "codegen/kernel/emitter.h"

/* Whether the staged loop may, on the GPU that runs it.  */
tree has_tensor_cores (struct kernel *kernel);
/* Run whole rounds of that loop, up to the iteration END.  */
void run_tensor_rounds (struct kernel *kernel, tree end);

#endif
