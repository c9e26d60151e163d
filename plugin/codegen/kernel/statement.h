/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Emit the region's statements in a kernel, each as the plan treats it.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_STATEMENT_H
#define ACCPLUG_CODEGEN_KERNEL_STATEMENT_H

#include "codegen/kernel/emitter.h"

void statement_emit (struct kernel *kernel, const struct statement *stmt);
/* All of BLOCK's; this is a flow hook.  */
void statements_emit (struct copier *copier, const struct block *block);

#endif
