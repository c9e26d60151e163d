/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decide whether the function around a region reads some data again: find each
   statement that may, through any pointer, and see whether one can follow.  */

#include "alias/escape.h"
#include "gcc/descriptor.h"
#include "gcc/statements.h"

/* Whether one of READERS can follow CALL before VARIABLE is assigned.  */
static bool
may_follow (gimple *call, const std::set<gimple *> &readers, tree variable)
{
  bool has_begun = false;
  return may_reach (
      call,
      [&] (gimple *stmt) {
        return variable && is_gimple_assign (stmt) && !readers.count (stmt)
               && gimple_assign_lhs (stmt) == variable;
      },
      [&] (gimple *stmt) {
        return std::exchange (has_begun, true) && readers.count (stmt);
      });
}

/* Follow POINTER from where it is made.  That must be an allocation, or nobody
   knows who else has it.  */
static void
add_allocated (address_walk *walk, tree pointer, std::set<tree> *seen)
{
  if (integer_zerop (pointer) || !seen->insert (pointer).second)
    return;
  gimple *stmt
      = TREE_CODE (pointer) == SSA_NAME ? SSA_NAME_DEF_STMT (pointer) : NULL;
  if (stmt && is_a<gphi *> (stmt))
    for (unsigned index = 0; index < gimple_phi_num_args (stmt); index++)
      add_allocated (walk, gimple_phi_arg_def (stmt, index), seen);
  else if (stmt
           && (gimple_call_builtin_p (stmt, BUILT_IN_MALLOC)
               || calls_library (stmt, "acc_malloc")
               || gimple_alloca_call_p (stmt)))
    walk->add_pointer (pointer);
  else
    walk->escapes = true;
}

/* Follow the data of the allocatable DESCRIPTOR, a variable of CALLER.  */
static void
add_allocatable (address_walk *walk, function *caller, tree descriptor)
{
  std::set<tree> seen;
  walk->holder = descriptor;
  walk->escapes |= !TYPE_RESTRICT (TREE_TYPE (member (descriptor, "data")));
  basic_block block;
  FOR_EACH_BB_FN (block, caller)
    for_each_stmt (block, [&] (gimple *stmt) {
      if (!gimple_assign_single_p (stmt))
        return;
      tree target = gimple_assign_lhs (stmt), value = gimple_assign_rhs1 (stmt);
      bool is_store = start_of_ref (target) == descriptor;
      if (!is_store && start_of_ref (value) != descriptor)
        return;
      /* To read its bounds, or its pointer, is not to read its data.  */
      walk->readers.erase (stmt);
      if (!POINTER_TYPE_P (TREE_TYPE (target)))
        walk->escapes |= contains_pointer (TREE_TYPE (target))
                         && TREE_CODE (value) != CONSTRUCTOR;
      else if (is_store)
        add_allocated (walk, value, &seen);
      else
        walk->add_pointer (target);
    });
}

/* Whether LOAD's value goes only to regions that do not depend on it.  */
static bool
is_only_handed_over (gimple *load, const region_uses &use_by)
{
  tree value = gimple_assign_load_p (load) ? gimple_assign_lhs (load) : NULL;
  if (!value || TREE_CODE (value) != SSA_NAME)
    return false;
  bool holds = true;
  for_each_use (value, [&] (gimple *user) {
    const region *outlined
        = is_gimple_call (user) ? region_of_function (gimple_call_fndecl (user))
                                : NULL;
    holds &= outlined != NULL;
    for (unsigned index = 0; holds && index < gimple_call_num_args (user);
         index++)
      holds = gimple_call_arg (user, index) != value
              || use_by (*outlined, index) == USE_WRITES_FIRST;
  });
  return holds;
}

static bool
is_live_after (function *caller, gcall *call, size_t index,
               const region_uses &use_by,
               const std::set<call_argument> *harmless)
{
  tree address = gimple_call_arg (call, index);
  tree variable
      = TREE_CODE (address) == ADDR_EXPR ? TREE_OPERAND (address, 0) : NULL;
  address_walk walk (&use_by);
  walk.harmless = harmless;
  std::set<tree> seen;
  if (!variable)
    add_allocated (&walk, address, &seen);
  else if (!DECL_P (variable) || TREE_CODE (variable) == RESULT_DECL
           || !auto_var_in_fn_p (variable, caller->decl))
    return true;
  else
    walk.add_variable (caller, variable);
  if (variable && is_descriptor (TREE_TYPE (variable)))
    add_allocatable (&walk, caller, variable);

  bool is_scalar = variable && is_gimple_reg_type (TREE_TYPE (variable));
  for (auto at = walk.readers.begin (); is_scalar && at != walk.readers.end ();)
    at = is_only_handed_over (*at, use_by) ? walk.readers.erase (at)
                                           : std::next (at);
  return walk.escapes || walk.is_returned
         || may_follow (call, walk.readers, is_scalar ? variable : NULL_TREE);
}

alias_answer
alias_is_live (const region &source, size_t index, const region_uses &use_by)
{
  for (cgraph_edge *call = cgraph_node::get (source.fallback)->callers; call;
       call = call->next_caller)
    if (!alias_gives_proofs ()
        || is_live_after (DECL_STRUCT_FUNCTION (call->caller->decl),
                          call->call_stmt, index, use_by, NULL))
      return { ALIAS_MAY, "it may be read afterwards" };
  return { ALIAS_NO, "nothing reads it afterwards" };
}

alias_answer
alias_is_live_after (gcall *call, unsigned index, const region_uses &use_by,
                     const std::set<call_argument> &harmless)
{
  if (!alias_gives_proofs ()
      || is_live_after (cfun, call, index, use_by, &harmless))
    return { ALIAS_MAY, "it may be read afterwards" };
  return { ALIAS_NO, "nothing reads it afterwards" };
}
