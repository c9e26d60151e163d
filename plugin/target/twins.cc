/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Give a region a version for the host's cores, and one that is closed.

   Few need the first: those that reach a bind clause, or a device_type clause
   that matters there.  The caller picks it by the current device, and the
   second by what the program's other files offer.  */

#include "target/twins.h"
#include "target/families.h"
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

/* Appends a test to a sequence, ahead of a region's call.  */
typedef tree version_test (gimple_seq *, gcall *);

static tree
runs_on_cpu (gimple_seq *sequence, gcall *call)
{
  tree is_cpu = force_gimple_operand (
      is_cpu_current (options.targets & ACCPLUG_TARGET_MULTICORE), sequence,
      true, NULL_TREE);
  tree enabled = gimple_call_arg (call, PARAM_ON_DEVICE);
  tree stays = gimple_build (sequence, EQ_EXPR, boolean_type_node, enabled,
                             build_zero_cst (TREE_TYPE (enabled)));
  return gimple_build (sequence, BIT_IOR_EXPR, boolean_type_node, is_cpu,
                       stays);
}

static tree
is_closed (gimple_seq *sequence, gcall *)
{
  return append_families_are_empty (sequence);
}

/* Make CALL, in cfun, go to VERSION where TEST holds.  */
static void
choose_version (gcall *call, tree version, version_test *test)
{
  gimple_seq sequence = NULL;
  tree holds = test (&sequence, call);
  gimple *first = gimple_build_nop (), *second = gimple_build_nop ();
  gcall *twin = as_a<gcall *> (gimple_copy (call));
  gimple_call_set_fndecl (twin, version);
  gimple_set_vdef (twin, NULL_TREE);
  gimple_set_vuse (twin, NULL_TREE);
  for (gimple *stmt : { first, (gimple *)twin, second })
    gimple_seq_add_stmt (&sequence, stmt);
  gimple_seq_set_location (sequence, gimple_location (call));
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
  move_under_test (twin, first, NE_EXPR, holds);
  move_under_test (call, second, EQ_EXPR, holds);
  finish_editing ();
}

static void
redirect_where (cgraph_node *node, tree version, version_test *test)
{
  std::vector<std::pair<tree, gcall *>> calls;
  for (cgraph_edge *call = node->callers; call; call = call->next_caller)
    calls.emplace_back (call->caller->decl, call->call_stmt);
  for (const auto &call : calls)
    {
      push_cfun (DECL_STRUCT_FUNCTION (call.first));
      choose_version (call.second, version, test);
      pop_cfun ();
    }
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
  redirect_where (node, copy->decl, runs_on_cpu);
}

void
add_closed_version (region *source)
{
  cgraph_node *node = cgraph_node::get (source->function);
  if (!node->callers || !(options.targets & ~ACCPLUG_TARGET_MULTICORE)
      || !differs_when_closed (node))
    return;
  cgraph_node *copy = clone_function (node, 0);
  if (!copy)
    return;
  prepare_closed (copy);
  region *twin = new region (*source);
  twin->function = keep (copy->decl);
  forbid_inlining (copy->decl);
  region_add (twin);
  source->is_unreported = true;
  redirect_where (node, copy->decl, is_closed);
}
