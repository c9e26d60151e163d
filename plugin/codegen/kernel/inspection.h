/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The kernel that tests whether a loop's iterations touch ascending ranges.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_INSPECTION_H
#define ACCPLUG_CODEGEN_KERNEL_INSPECTION_H

#include "codegen/kernel/kernel.h"

/* Whether no branch or range of the inspection PLAN depends on what the nest
   writes.  */
bool may_run_dry (region_model &model, const kernel_plan &plan);

/* It sets the launch's alarm if the ranges do not ascend.  */
class inspector : public kernel
{
public:
  inspector (launch_values &host, launch &job, accplug_target target,
             const std::string &name);

private:
  void build_loop () override;
  bool enter_loop (flow &piece, int loop) override;
  void copy_statements (basic_block block) override;
  void inspect_from (num first, num count, const loop_start &start);
  void note_range (num from, num to);

  const std::set<gimple *> unknown; /* Statements that are left out.  */
  int suspect = -1;
  tree low = NULL_TREE, high = NULL_TREE; /* Of the suspect, so far.  */
};

#endif
