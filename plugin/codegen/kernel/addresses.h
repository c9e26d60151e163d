/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The addresses of a kernel's accesses.

   On a GPU an affine address is rebuilt as a pointer that the launcher
   computes, plus counters times strides, plus a constant.  Accesses then share
   their arithmetic, and equal addresses in a tile are visibly equal.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_ADDRESSES_H
#define ACCPLUG_CODEGEN_KERNEL_ADDRESSES_H

#include "codegen/kernel/emitter.h"

void addresses_begin (struct kernel *kernel);

/* These four are value_hooks.  */
tree base_address (struct kernel *kernel, int base);
tree access_address (struct kernel *kernel, tree ref, bool is_early);
tree pointer_argument (struct kernel *kernel, tree original, tree passed);
bool is_separate (struct kernel *kernel, int base);

/* POINTER, which leads into BASE or -1, marked for ptx/spaces.c as global.  */
tree as_global (struct kernel *kernel, tree pointer, int base);

/* Whether affine_address can find ACCESS.  */
bool is_affine (struct kernel *kernel, int access);
/* How far it then moves in one iteration of LOOP.  */
tree stride_of (struct kernel *kernel, int access, int loop);
/* Its address in the current copy.  ITERATIONS is null, or has for each loop
   null or an iteration to take instead.  */
tree affine_address (struct kernel *kernel, int access, const tree *iterations);

#endif
