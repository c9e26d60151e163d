/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Divide by an integer that the kernel does not change with a
   multiplication.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_QUOTIENTS_H
#define ACCPLUG_CODEGEN_KERNEL_QUOTIENTS_H

#include "codegen/source.h"
#include "schedule/plan.h"

#ifdef __cplusplus
extern "C"
{
#endif

  struct kernel;

  /* INDEX, which is one of a nest's inductions, and the values that are no
     greater; or none, unless PLAN divides one of them in 64 bits.  */
  value_list long_dividends (const struct source *source,
                             const struct kernel_plan *plan, tree index);
  /* Copy STMT, for the current copy, if it is such a division.  */
  bool copy_quotient (struct kernel *kernel, const struct statement *stmt);

#ifdef __cplusplus
}
#endif

#endif
