/* Drop the results that nobody reads.

   A kernels construct copies back every scalar that it writes, but most are
   indices and temporaries that the program never looks at again.  Their last
   values would cost a reduction and a wait.  */

#include "transform/lifetime.h"
#include "transform/prepare.h"
#include "extract/region-model.h"

#include "tree-ssa.h"

/* Whether the region that CALL runs depends on its argument INDEX, other than
   to hand the same value back.  */
static bool
region_reads (gcall *call, unsigned index)
{
  tree callee = gimple_call_fndecl (call);
  if (!callee || !region_of_function (callee))
    return true;
  tree param = chain_index (index, DECL_ARGUMENTS (callee));
  tree name = ssa_default_def (DECL_STRUCT_FUNCTION (callee), param);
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
  return reads;
}

namespace
{

struct mention
{
  tree var;
  bool is_read, address_taken;
};

}

/* Whether all that USER does with OPERAND is to give it to a region that does
   not read it.  */
static bool
only_handed_over (gimple *user, const std::function<bool (tree)> &is_operand)
{
  gcall *call = dyn_cast<gcall *> (user);
  for (unsigned index = 0; call && index < gimple_call_num_args (call); index++)
    if (is_operand (gimple_call_arg (call, index))
        && region_reads (call, index))
      return false;
  return call;
}

static mention
mention_in (gimple *stmt, tree var)
{
  mention found = { var, false, false };
  auto load = [] (gimple *, tree base, tree, void *data) {
    return ((mention *)data)->is_read |= base == ((mention *)data)->var;
  };
  auto address = [] (gimple *, tree base, tree, void *data) {
    return ((mention *)data)->address_taken |= base == ((mention *)data)->var;
  };
  walk_stmt_load_store_addr_ops (stmt, &found, load, NULL, address);

  tree loaded = found.is_read ? gimple_get_lhs (stmt) : NULL_TREE;
  if (loaded && TREE_CODE (loaded) == SSA_NAME)
    {
      found.is_read = false;
      for_each_use (loaded, [&] (gimple *user) {
        found.is_read |= !only_handed_over (
            user, [&] (tree operand) { return operand == loaded; });
      });
    }
  auto is_address = [&] (tree operand) {
    return TREE_CODE (operand) == ADDR_EXPR && TREE_OPERAND (operand, 0) == var;
  };
  if (found.address_taken)
    {
      tree callee
          = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
      found.is_read |= !only_handed_over (stmt, is_address);
      found.address_taken = !callee || !region_of_function (callee);
    }
  return found;
}

/* Whether the address of VAR, which STMT takes, may outlive STMT.  In a Fortran
   call that needs a dummy that is a target.  */
static bool
may_keep_address (gimple *stmt, tree var)
{
  gcall *call = dyn_cast<gcall *> (stmt);
  if (!call || !lang_GNU_Fortran ())
    return true;
  tree callee = gimple_call_fndecl (call);
  if (callee && DECL_ARTIFICIAL (callee))
    return false;
  for (unsigned index = 0; index < gimple_call_num_args (call); index++)
    {
      tree argument = gimple_call_arg (call, index),
           formal = parameter_type (call, index);
      if (TREE_CODE (argument) == ADDR_EXPR && TREE_OPERAND (argument, 0) == var
          && formal && POINTER_TYPE_P (formal) && !TYPE_RESTRICT (formal))
        return true;
    }
  return false;
}

/* Whether the caller may read, after CALL, the variable at argument INDEX.  */
static bool
is_read_after (gcall *call, function *caller, unsigned index)
{
  tree address = gimple_call_arg (call, index);
  tree var = TREE_CODE (address) == ADDR_EXPR ? TREE_OPERAND (address, 0)
                                              : NULL_TREE;
  if (!var || !auto_var_in_fn_p (var, caller->decl)
      || TREE_CODE (var) == RESULT_DECL)
    return true;

  /* Another pointer to it could be read anywhere.  */
  bool escapes = false;
  basic_block block;
  FOR_EACH_BB_FN (block, caller)
    {
      for_each_phi (block, [&] (gphi *phi) {
        escapes |= mention_in (phi, var).address_taken;
      });
      for_each_stmt (block, [&] (gimple *stmt) {
        escapes |= mention_in (stmt, var).address_taken
                   && may_keep_address (stmt, var);
      });
    }

  return escapes
         || may_follow (
             call,
             [&] (gimple *stmt) { return mention_in (stmt, var).is_read; },
             [&] (gimple *stmt) { return gimple_get_lhs (stmt) == var; });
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
  for (cgraph_edge *call = cgraph_node::get (cfun->decl)->callers; call;
       call = call->next_caller)
    if (is_read_after (call->call_stmt,
                       DECL_STRUCT_FUNCTION (call->caller->decl),
                       (unsigned)(param - model.source.params.data ())))
      return true;
  return false;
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

void
drop_unused_results (const region &outlined)
{
  std::vector<gcall *> markers, unwanted;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for_each_stmt (block, [&] (gimple *stmt) {
      if (marker_of (stmt) == MARKER_RESULT)
        markers.push_back (as_a<gcall *> (stmt));
    });
  if (markers.empty ())
    return;
  {
    region_model model (outlined);
    for (gcall *marker : markers)
      if (!is_wanted (marker, model))
        unwanted.push_back (marker);
  }
  for (gcall *marker : unwanted)
    {
      gimple_stmt_iterator at = gsi_for_stmt (marker);
      gsi_remove (&at, true);
    }
  remove_unused_values (cfun);
}
