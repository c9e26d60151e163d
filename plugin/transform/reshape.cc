/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Copy a region, and fuse or distribute its loops.  */

#include "transform/reshape.h"
#include "gcc/edit.h"
#include "transform/prepare.h"

#include "tree-cfgcleanup.h"

bool
may_gain_by_reshaping (region_model &model, schedule *scheduler)
{
  if (has_fixed_shape (model))
    return false;
  for (int loop = 1; loop < (int)model.loops.size (); loop++)
    if (may_distribute (scheduler, loop))
      return true;
  statements ask = statements_of (model);
  return plan_reshaping (scheduler, &ask).fusion_count;
}

region
copy_region (const region &source)
{
  region copy = source;
  copy.function = clone_function (cgraph_node::get (source.function), 0)->decl;
  /* Its statements will move, and it is never run as it is.  */
  push_cfun (DECL_STRUCT_FUNCTION (copy.function));
  remove_debug_statements ();
  pop_cfun ();
  return copy;
}

void
apply_reshaping (region_model &model, const reshaping &plan)
{
  std::vector<std::vector<statement_set>> parts (plan.distribution_count);
  for (int index = 0; index < plan.distribution_count; index++)
    parts[index] = parts_of (model, plan.distributions[index]);
  for (int index = 0; index < plan.distribution_count; index++)
    distribute (model, plan.distributions[index].loop, parts[index]);
  for (int index = 0; index < plan.fusion_count; index++)
    fuse (model, plan.fusions[index]);
  renew_after_editing ();
}

void
renew_after_editing ()
{
  loops_state_set (LOOPS_NEED_FIXUP);
  finish_editing ();
  loop_optimizer_finalize ();
  cleanup_tree_cfg ();
  remove_unused_values (cfun);
  loop_optimizer_init (LOOPS_NORMAL);
  calculate_dominance_info (CDI_DOMINATORS);
}
