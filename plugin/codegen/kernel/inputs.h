/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A kernel's parameters, and the values that it gets from its launcher.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_INPUTS_H
#define ACCPLUG_CODEGEN_KERNEL_INPUTS_H

#include "codegen/kernel/emitter.h"

void inputs_begin (struct kernel *kernel, enum accplug_target target);
/* The launch has all its arguments now.  */
void inputs_finish (struct kernel *kernel);

tree argument_word (struct kernel *kernel, int index);
tree reserved_argument (struct kernel *kernel, enum accplug_reserved_arg which);
/* The launcher's HOST_VALUE.  */
tree argument (struct kernel *kernel, tree host_value);
/* The same for each of the host_values at HOST that is set.  */
void arguments (struct kernel *kernel, const tree *host, tree *values);
/* TERM, which does not vary in the kernel, as the launcher works it out.  */
tree invariant (struct kernel *kernel, const struct expr *term);

/* Let NAME, which the kernel does not set, be VALUE.  */
void input_set (struct kernel *kernel, tree name, tree value);
/* These two are value_hooks.  */
tree outside_value (struct kernel *kernel, tree name);
tree pointer_distance (struct kernel *kernel, tree expression);

#endif
