/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Drop the results that nobody reads.

   A kernels construct copies back every scalar that it writes, but most are
   indices and temporaries that the program never looks at again.  Their last
   values would cost a reduction and a wait.  */

#include "transform/prepare.h"
#include "extract/region-model.h"
#include "alias/escape.h"

#include "tree-ssa.h"

/* Whether OUTLINED depends on its parameter INDEX, a scalar or the address of
   one, other than to hand the same value back.  */
static parameter_use
use_of_scalar (const region &outlined, size_t index)
{
  tree param = chain_index (index, DECL_ARGUMENTS (outlined.function));
  tree name = ssa_default_def (DECL_STRUCT_FUNCTION (outlined.function), param);
  address_walk walk;
  if (name && outlined.params[index].object_type)
    walk.add_pointer (name);
  std::set<tree> seen;
  bool reads = false;
  std::function<void (tree)> visit = [&] (tree value) {
    if (seen.insert (value).second)
      for_each_use (value, [&] (gimple *user) {
        if (is_a<gphi *> (user))
          visit (gimple_phi_result (user));
        else if (value == name && gimple_assign_load_p (user))
          visit (gimple_assign_lhs (user));
        else
          reads
              |= marker_of (user) != MARKER_RESULT
                 || marker_number (user, RESULT_ARG_KIND) == RESULT_ACCUMULATE;
      });
  };
  if (name)
    visit (name);
  return walk.escapes ? USE_KEEPS : reads ? USE_READS : USE_WRITES_FIRST;
}

static bool
is_wanted (gcall *marker, region_model &model)
{
  tree value = gimple_call_arg (marker, RESULT_ARG_VALUE);
  int kind = marker_number (marker, RESULT_ARG_KIND), loop;
  if (kind != RESULT_ACCUMULATE
      && value == gimple_call_arg (marker, RESULT_ARG_FIRST))
    return false;
  if (kind == RESULT_IF_REDUCED && !model.reduction_behind (value, &loop))
    return false;

  /* A reduction stays, so that the report does not depend on the caller.  */
  const region_param *param
      = model.param_of (gimple_call_arg (marker, RESULT_ARG_ADDRESS));
  if (!param || param->in_clause || kind != RESULT_STORE
      || marker_number (marker, RESULT_ARG_OP))
    return true;
  for (const region_loop &each : model.loops)
    for (const carried &result : each.results)
      if (result.op && result.web.count (value) && each.parent == 0
          && !model.source.is_async)
        return true;
  return alias_is_live (model.source, param - model.source.params.data (),
                        use_of_scalar)
             .kind
         != ALIAS_NO;
}

/* Delete every value that no branch and no effect depends on.  */
void
remove_unused_values (function *fn)
{
  std::set<gimple *> needed;
  std::vector<gimple *> pending, all;
  basic_block block;
  FOR_EACH_BB_FN (block, fn)
    {
      for_each_phi (block, [&] (gphi *phi) { all.push_back (phi); });
      for_each_stmt (block, [&] (gimple *stmt) {
        tree name = gimple_get_lhs (stmt);
        bool is_value
            = name && TREE_CODE (name) == SSA_NAME && !has_effect (stmt);
        (is_value ? all : pending).push_back (stmt);
      });
    }
  while (!pending.empty ())
    {
      gimple *stmt = pending.back ();
      pending.pop_back ();
      ssa_op_iter at;
      use_operand_p use;
      FOR_EACH_PHI_OR_STMT_USE (use, stmt, at, SSA_OP_USE)
      if (TREE_CODE (USE_FROM_PTR (use)) == SSA_NAME
          && !SSA_NAME_IS_DEFAULT_DEF (USE_FROM_PTR (use))
          && needed.insert (SSA_NAME_DEF_STMT (USE_FROM_PTR (use))).second)
        pending.push_back (SSA_NAME_DEF_STMT (USE_FROM_PTR (use)));
    }

  auto_bitmap dead;
  for (gimple *stmt : all)
    if (!needed.count (stmt))
      bitmap_set_bit (dead, SSA_NAME_VERSION (result_of (stmt)));
  release_defs_bitset (dead);
}

static std::vector<gcall *>
result_markers (function *fn)
{
  std::vector<gcall *> markers;
  basic_block block;
  FOR_EACH_BB_FN (block, fn)
    for_each_stmt (block, [&] (gimple *stmt) {
      if (marker_of (stmt) == MARKER_RESULT)
        markers.push_back (as_a<gcall *> (stmt));
    });
  return markers;
}

static void
remove_marker (gcall *marker)
{
  gimple_stmt_iterator at = gsi_for_stmt (marker);
  gsi_remove (&at, true);
}

/* The place of the parameter of FN that MARKER sends its value to; or -1.  */
static int
parameter_of (gcall *marker, function *fn)
{
  tree address = gimple_call_arg (marker, RESULT_ARG_ADDRESS);
  int index = 0;
  for (tree param = DECL_ARGUMENTS (fn->decl); param;
       param = DECL_CHAIN (param), index++)
    if (TREE_CODE (address) == SSA_NAME && SSA_NAME_VAR (address) == param)
      return index;
  return -1;
}

/* A private scalar goes back only if it is an implicit reduction.  That is a
   part of the construct's meaning, so the host fallback follows suit.  */
static void
settle_implicit_reductions (const region &outlined)
{
  std::set<int> kept;
  for (gcall *marker : result_markers (cfun))
    kept.insert (parameter_of (marker, cfun));
  push_cfun (DECL_STRUCT_FUNCTION (outlined.fallback));
  for (gcall *marker : result_markers (cfun))
    if (marker_number (marker, RESULT_ARG_KIND) == RESULT_IF_REDUCED
        && !kept.count (parameter_of (marker, cfun)))
      remove_marker (marker);
  cgraph_edge::rebuild_edges ();
  pop_cfun ();
}

void
drop_unused_results (const region &outlined)
{
  std::vector<gcall *> markers = result_markers (cfun), unwanted;
  if (markers.empty ())
    return;
  {
    region_model model (outlined);
    for (gcall *marker : markers)
      if (!is_wanted (marker, model))
        unwanted.push_back (marker);
  }
  for (gcall *marker : unwanted)
    remove_marker (marker);
  remove_unused_values (cfun);
  settle_implicit_reductions (outlined);
}
