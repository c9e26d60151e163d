/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Copy a region, decide how to reshape it, and do that.  */

#include "transform/reshape.h"
#include "gcc/edit.h"
#include "transform/prepare.h"
#include "gcc/options.h"

#include "tree-cfgcleanup.h"

static bool
is_known_first (const region_model &model, const expr *value,
                std::set<const expr *> *seen)
{
  if (!value || !seen->insert (value).second)
    return true;
  if (value->kind == EXPR_SYMBOL && model.symbols[value->value].limit)
    return false;
  for (const expr *operand : value->operands)
    if (!is_known_first (model, operand, seen))
      return false;
  return true;
}

bool
is_known_first (const region_model &model, const expr *guard)
{
  std::set<const expr *> seen;
  return !guard
         || (guard != expr_constant (model.abstract, 0)
             && !expr_varies (model.abstract, guard, 0)
             && is_known_first (model, guard, &seen));
}

bool
is_launched (const region_model &model, schedule *scheduler, int loop)
{
  verdict why;
  while ((loop = model.loops[loop].parent) > 0)
    if (!schedule_obstacle (scheduler, loop, &why))
      return false;
  return true;
}

bool
has_fixed_shape (const region_model &model)
{
  const region &source = model.source;
  return source.has_gangs || source.has_gang_reduction
         || source.kind == DIRECTIVE_SERIAL || model.fn->static_chain_decl
         || (source.kind == DIRECTIVE_PARALLEL
             && std::any_of (
                 model.bases.begin (), model.bases.end (),
                 [] (const region_base &base) { return base.owner == 0; }));
}

bool
may_gain_by_reshaping (region_model &model, schedule *scheduler)
{
  if (has_fixed_shape (model))
    return false;
  for (int loop = 1; loop < (int)model.loops.size (); loop++)
    if (may_distribute (model, scheduler, loop))
      return true;
  return !plan_reshaping (model, scheduler).is_empty ();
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

reshaping
plan_reshaping (region_model &model, schedule *scheduler)
{
  reshaping plan;
  find_distributions (model, scheduler, &plan);
  if (plan.is_empty () && optimisation_enabled ("fusion"))
    find_fusions (model, scheduler, &plan);
  if (plan.guard == expr_constant (model.abstract, 1))
    plan.guard = NULL;
  return plan;
}

void
apply_reshaping (region_model &model, const reshaping &plan)
{
  for (const distribution &each : plan.distributions)
    distribute (model, each);
  for (const fusion &each : plan.fusions)
    fuse (model, each);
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
