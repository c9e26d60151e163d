/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a launcher gives the kernels that it builds: its own values, and a
   function for each.  */

#ifndef ACCPLUG_CODEGEN_HOST_KERNELS_H
#define ACCPLUG_CODEGEN_HOST_KERNELS_H

#include "codegen/kernel/kernel.h"
#include "codegen/prologue.h"

class launch_values : public statement_copier
{
public:
  launch_values (region_model &model, const flow_hooks *hooks,
                 new_function &function, tree frame);
  ~launch_values () override { scratch_close (); }

  /* A launch by PLAN, which may still be null.  */
  launch new_launch (const kernel_plan *plan);
  /* The size that the user gave, on the construct; else 0.  */
  num asked_size (control_param which);

protected:
  new_function &function;
  gimple_seq body = NULL;
  tree frame;
  prologue start;
  std::map<const expr *, tree> terms; /* Of the launch being built.  */

private:
  launch_site site = {};
};

/* The function for one target's kernel, or routine.  */
class kernel_function : public new_function
{
public:
  kernel_function (const launch &job, accplug_target target,
                   const std::string &name);
  /* Hand it to GCC, with the code of BUILT.  */
  tree finish (kernel *built);
};

#endif
