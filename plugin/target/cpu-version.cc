/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Give a region a second version for the host's cores.

   Few need one: those that reach a bind clause, or a device_type clause that
   matters there.  The caller picks a version by the current device.  */

#include "target/cpu-version.h"
#include "gcc/edit.h"
#include "target/prepare.h"
#include "target/queries.h"
#include "gcc/options.h"
#include "gcc/keep.h"
#include "gcc/device-type.h"

static void
move_under_test (gimple *stmt, gimple *after, tree_code code, tree truth)
{
  basic_block arm = insert_cond_bb (
      gimple_bb (after), after,
      gimple_build_cond (code, truth, boolean_false_node, NULL_TREE, NULL_TREE),
      profile_probability::even ());
  gimple_stmt_iterator at = gsi_for_stmt (stmt);
  gsi_move_to_bb_end (&at, arm);
}

/* Make CALL, in cfun, go to ON_CPU where the host's cores run the region.  */
static void
choose_version (gcall *call, tree on_cpu)
{
  gimple_seq sequence = NULL;
  tree is_cpu = force_gimple_operand (
      is_cpu_current (options.targets & ACCPLUG_TARGET_MULTICORE), &sequence,
      true, NULL_TREE);
  tree enabled = gimple_call_arg (call, PARAM_ON_DEVICE);
  tree stays = gimple_build (&sequence, EQ_EXPR, boolean_type_node, enabled,
                             build_zero_cst (TREE_TYPE (enabled)));
  is_cpu = gimple_build (&sequence, BIT_IOR_EXPR, boolean_type_node, is_cpu,
                         stays);
  gimple *first = gimple_build_nop (), *second = gimple_build_nop ();
  gcall *twin = as_a<gcall *> (gimple_copy (call));
  gimple_call_set_fndecl (twin, on_cpu);
  gimple_set_vdef (twin, NULL_TREE);
  gimple_set_vuse (twin, NULL_TREE);
  for (gimple *stmt : { first, (gimple *)twin, second })
    gimple_seq_add_stmt (&sequence, stmt);
  gimple_seq_set_location (sequence, gimple_location (call));
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
  move_under_test (twin, first, NE_EXPR, is_cpu);
  move_under_test (call, second, EQ_EXPR, is_cpu);
  finish_editing ();
}

void
add_cpu_version (const region &source)
{
  cgraph_node *node = cgraph_node::get (source.function);
  if (!node->callers
      || (source.has_gangs == source.has_cpu_gangs && !differs_on_cpu (node)))
    return;
  cgraph_node *copy = clone_function (node, 0);
  if (!copy)
    return;
  prepare_for_cpu (copy);
  if (options.targets & ACCPLUG_TARGET_MULTICORE)
    {
      region *twin = new region (source);
      twin->function = keep (copy->decl);
      twin->has_gangs = source.has_cpu_gangs;
      twin->is_for_cpu = true;
      forbid_inlining (copy->decl);
      region_add (twin);
    }

  std::vector<std::pair<tree, gcall *>> calls;
  for (cgraph_edge *call = node->callers; call; call = call->next_caller)
    calls.emplace_back (call->caller->decl, call->call_stmt);
  for (const auto &call : calls)
    {
      push_cfun (DECL_STRUCT_FUNCTION (call.first));
      choose_version (call.second, copy->decl);
      pop_cfun ();
    }
}
