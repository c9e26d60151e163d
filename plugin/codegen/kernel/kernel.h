/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Build one kernel for one target, by walking its plan's tree.

   A kernel is plain SPMD code.  Code around a parallel loop runs on all the
   threads that will share that loop, and only its effects are left to the first
   of them.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_KERNEL_H
#define ACCPLUG_CODEGEN_KERNEL_KERNEL_H

#include "codegen/arguments.h"
#include "common/abi-compute.h"

#ifdef __cplusplus
extern "C"
{
#endif

  /* Emit JOB for TARGET in the empty FUNCTION.  */
  struct kernel *kernel_build (struct launch *job, new_function *function,
                               enum accplug_target target);
  /* The same for a routine's cooperative version, which the threads of LEVELS
     call.  The function returns an unsigned int.  */
  struct kernel *kernel_build_routine (struct launch *job,
                                       new_function *function,
                                       enum accplug_target target,
                                       unsigned levels);
  /* Return the function's body.  Call this once every target is built, and the
     arguments are final.  */
  gimple_seq kernel_finish (struct kernel *kernel);

#ifdef __cplusplus
}
#endif

#endif
