/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Emit a plan's buffers: data that has another home while a node runs.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_BUFFER_H
#define ACCPLUG_CODEGEN_KERNEL_BUFFER_H

#include "codegen/kernel/emitter.h"

/* Fill the buffers of PARENT.  A staged loop fills its own, chunk by chunk.  */
void buffers_begin (struct kernel *kernel, const struct plan_node *parent);
/* Empty those of the sequence PARENT.  A band's go to its collective.  */
void buffers_end (struct kernel *kernel, const struct plan_node *parent);

#endif
