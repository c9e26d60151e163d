/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The kernel that tests whether a loop's iterations touch ascending ranges.  It
   sets the launch's alarm if they do not.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_INSPECTION_H
#define ACCPLUG_CODEGEN_KERNEL_INSPECTION_H

#include "codegen/copier.h"
#include "schedule/plan.h"

#ifdef __cplusplus
extern "C"
{
#endif

  /* Whether no branch or range of the inspection PLAN depends on what the nest
     writes.  */
  bool may_run_dry (const struct source *source,
                    const struct kernel_plan *plan);

  void inspection_run (struct kernel *kernel);
  /* These stand for a block's statements, and for a loop that is passed by.  */
  void inspect_block (struct kernel *kernel, const struct block *block);
  void inspect_summary (struct flow *piece, int loop);

#ifdef __cplusplus
}
#endif

#endif
