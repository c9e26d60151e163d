/* Find each statement that may read a local array, through any pointer to it,
   and see whether one can run after a region.  */

#include "transform/lifetime.h"
#include "extract/region-model.h"
#include "gcc/descriptor.h"

bool
may_follow (gimple *call, const std::function<bool (gimple *)> &reads,
            const std::function<bool (gimple *)> &ends)
{
  std::set<basic_block> seen;
  std::vector<gimple_stmt_iterator> pending = { gsi_for_stmt (call) };
  gsi_next (&pending[0]);
  while (!pending.empty ())
    {
      gimple_stmt_iterator at = pending.back ();
      pending.pop_back ();
      for (; !gsi_end_p (at) && !ends (gsi_stmt (at)); gsi_next (&at))
        if (!is_gimple_debug (gsi_stmt (at)) && reads (gsi_stmt (at)))
          return true;
      if (gsi_end_p (at))
        for (edge out : gsi_bb (at)->succs)
          if (out->dest->index != EXIT_BLOCK && seen.insert (out->dest).second)
            pending.push_back (gsi_start_bb (out->dest));
    }
  return false;
}

namespace
{

struct reader_search
{
  const std::function<parameter_use (const region &, size_t)> &use_by;
  tree variable; /* The array or the descriptor; else null.  */
  bool is_lost;  /* Some pointer to it cannot be followed.  */
  std::set<tree> pointers;
  std::set<gimple *> readers, seen;

  void add_pointer (tree name);
  void add_origin (tree name);
  void search (function *caller);
  bool is_mentioned (tree operand);
  void note_call (gcall *call);
  void note_descriptor (gimple *stmt);
  void note (gimple *stmt);
};

}

void
reader_search::add_pointer (tree name)
{
  if (TREE_CODE (name) != SSA_NAME)
    is_lost = true;
  else if (pointers.insert (name).second)
    for_each_use (name, [&] (gimple *user) { seen.erase (user); });
}

/* NAME must be null, or come from an allocation.  */
void
reader_search::add_origin (tree name)
{
  if (integer_zerop (name) || pointers.count (name))
    return;
  add_pointer (name);
  gimple *stmt = is_lost ? NULL : SSA_NAME_DEF_STMT (name);
  if (stmt && is_a<gphi *> (stmt))
    for (unsigned index = 0; index < gimple_phi_num_args (stmt); index++)
      add_origin (gimple_phi_arg_def (stmt, index));
  else
    is_lost |= !stmt || !is_allocation (stmt);
}

/* Whether OPERAND is a part of the variable, or points into it.  */
bool
reader_search::is_mentioned (tree operand)
{
  if (operand && TREE_CODE (operand) == ADDR_EXPR)
    operand = TREE_OPERAND (operand, 0);
  tree base = operand ? get_base_address (operand) : NULL_TREE;
  if (base && TREE_CODE (base) == MEM_REF)
    base = TREE_OPERAND (base, 0);
  return base && (base == variable || pointers.count (base));
}

void
reader_search::note_call (gcall *call)
{
  if (gimple_call_builtin_p (call, BUILT_IN_FREE))
    return;
  tree callee = gimple_call_fndecl (call), result = gimple_call_lhs (call);
  const region *outlined = callee ? region_of_function (callee) : NULL;
  int count = 0;
  for (unsigned index = 0; index < gimple_call_num_args (call); index++)
    if (is_mentioned (gimple_call_arg (call, index)))
      {
        parameter_use use
            = outlined ? use_by (*outlined, index)
              : gimple_call_arg_flags (call, index) & EAF_NO_DIRECT_ESCAPE
                      && !(result && POINTER_TYPE_P (TREE_TYPE (result)))
                  ? USE_READS
                  : USE_KEEPS;
        is_lost |= use == USE_KEEPS || (outlined && ++count > 1);
        if (use == USE_READS)
          readers.insert (call);
      }
}

/* STMT moves a part of the descriptor, or all of it.  */
void
reader_search::note_descriptor (gimple *stmt)
{
  tree target = gimple_assign_lhs (stmt), source = gimple_assign_rhs1 (stmt);
  bool is_store = get_base_address (target) == variable;
  tree type = TREE_TYPE (target);
  if (!POINTER_TYPE_P (type))
    is_lost |= contains_pointer (type) && TREE_CODE (source) != CONSTRUCTOR;
  else if (is_store)
    add_origin (source);
  else
    add_pointer (target);
}

void
reader_search::note (gimple *stmt)
{
  if (gphi *merge = dyn_cast<gphi *> (stmt))
    {
      for (unsigned index = 0; index < gimple_phi_num_args (merge); index++)
        if (is_mentioned (gimple_phi_arg_def (merge, index)))
          add_pointer (gimple_phi_result (merge));
      return;
    }
  if (gcall *call = dyn_cast<gcall *> (stmt))
    return note_call (call);
  bool is_assign = is_gimple_assign (stmt);
  tree target = gimple_get_lhs (stmt);
  if (variable && is_descriptor (TREE_TYPE (variable))
      && gimple_assign_single_p (stmt)
      && (get_base_address (target) == variable
          || get_base_address (gimple_assign_rhs1 (stmt)) == variable))
    return note_descriptor (stmt);

  is_lost |= is_a<gasm *> (stmt);
  for (unsigned index = is_assign; index < gimple_num_ops (stmt); index++)
    if (is_a<gcond *> (stmt) || !is_mentioned (gimple_op (stmt, index)))
      continue;
    else if (gimple_assign_load_p (stmt))
      readers.insert (stmt);
    else if (is_assign && POINTER_TYPE_P (TREE_TYPE (target)))
      add_pointer (target);
    else
      is_lost |= !is_assign || gimple_assign_cast_p (stmt);
}

void
reader_search::search (function *caller)
{
  for (bool changed = true; changed && !is_lost;)
    {
      changed = false;
      auto visit = [&] (gimple *stmt) {
        if (!is_lost && seen.insert (stmt).second)
          changed = true, note (stmt);
      };
      basic_block block;
      FOR_EACH_BB_FN (block, caller)
        {
          for_each_phi (block, visit);
          for_each_stmt (block, visit);
        }
    }
}

bool
is_dead_after (
    const region &source, size_t index,
    const std::function<parameter_use (const region &, size_t)> &use_by)
{
  for (cgraph_edge *call = cgraph_node::get (source.function)->callers; call;
       call = call->next_caller)
    {
      reader_search found = { use_by, NULL_TREE, false, {}, {}, {} };
      tree address = gimple_call_arg (call->call_stmt, index);
      if (TREE_CODE (address) != ADDR_EXPR)
        found.add_origin (address);
      else
        {
          tree variable = found.variable = TREE_OPERAND (address, 0);
          /* Only an allocatable surely owns its data.  */
          if (!VAR_P (variable)
              || !auto_var_in_fn_p (variable, call->caller->decl)
              || (is_descriptor (TREE_TYPE (variable))
                  && !TYPE_RESTRICT (TREE_TYPE (member (variable, "data")))))
            return false;
        }
      found.search (DECL_STRUCT_FUNCTION (call->caller->decl));
      if (found.is_lost
          || may_follow (
              call->call_stmt,
              [&] (gimple *stmt) { return found.readers.count (stmt); },
              [] (gimple *) { return false; }))
        return false;
    }
  return true;
}
