/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Put a scalar in place of an allocation of which one element is ever used.

   In: a prepared function.  Out: the same, without those blocks.  A loop that
   says private(t) and touches only t(i) would otherwise give each of its n
   threads n elements, and in a routine they would come from the heap.  */

#include "target/single-elements.h"
#include "gcc/edit.h"
#include "gcc/options.h"
#include "gcc/statements.h"
#include "target/prepare.h"

namespace
{
/* All that is done with what one call of malloc gives.  */
class allocation
{
public:
  explicit allocation (gcall *call) : call (call)
  {
    add_pointer (gimple_call_lhs (call));
  }
  bool
  has_one_element () const
  {
    return is_plain && element;
  }
  void replace () const;

private:
  void add_pointer (tree name);
  bool add_use (gimple *use, tree pointer);
  bool add_access (gassign *access, tree pointer);
  bool is_fixed (tree value) const;

  gcall *call;
  std::set<tree> pointers;
  std::vector<gassign *> accesses;
  std::vector<gcall *> frees;
  tree element = NULL_TREE;
  bool is_plain = true;
};
}

/* Whether VALUE cannot change until the next allocation.  */
bool
allocation::is_fixed (tree value) const
{
  if (!value || TREE_CODE (value) != SSA_NAME)
    return !value || is_gimple_min_invariant (value);
  basic_block block = gimple_bb (SSA_NAME_DEF_STMT (value));
  return !block
         || (flow_bb_inside_loop_p (block->loop_father, call->bb)
             && !(block->flags & BB_IRREDUCIBLE_LOOP));
}

bool
allocation::add_access (gassign *access, tree pointer)
{
  bool stores = gimple_store_p (access);
  tree ref = stores ? gimple_assign_lhs (access) : gimple_assign_rhs1 (access);
  if (!is_gimple_reg_type (TREE_TYPE (ref)) || gimple_has_volatile_ops (access)
      || gimple_clobber_p (access) || gimple_assign_rhs1 (access) == pointer)
    return false;
  tree base = ref;
  for (; TREE_CODE (base) == ARRAY_REF; base = TREE_OPERAND (base, 0))
    for (int operand = 1; operand < 4; operand++)
      if (!is_fixed (TREE_OPERAND (base, operand)))
        return false;
  if (TREE_CODE (base) != MEM_REF || TREE_OPERAND (base, 0) != pointer)
    return false;
  accesses.push_back (access);
  element = element ? element : ref;
  return operand_equal_p (element, ref, 0)
         && types_compatible_p (TREE_TYPE (element), TREE_TYPE (ref));
}

bool
allocation::add_use (gimple *use, tree pointer)
{
  if (gimple_call_builtin_p (use, BUILT_IN_FREE))
    return frees.push_back (as_a<gcall *> (use)), true;
  if (gphi *phi = dyn_cast<gphi *> (use))
    {
      /* The copy of an array that may be absent is null if that is.  */
      for (unsigned index = 0; index < gimple_phi_num_args (phi); index++)
        if (gimple_phi_arg_def (phi, index) != pointer
            && !integer_zerop (gimple_phi_arg_def (phi, index)))
          return false;
      add_pointer (gimple_phi_result (phi));
      return phi->bb != phi->bb->loop_father->header;
    }
  gassign *assign = dyn_cast<gassign *> (use);
  if (assign && gimple_vuse (assign))
    return add_access (assign, pointer);
  if (!assign
      || !(gimple_assign_rhs_code (assign) == POINTER_PLUS_EXPR
           || gimple_assign_ssa_name_copy_p (assign)))
    return false;
  add_pointer (gimple_assign_lhs (assign));
  return true;
}

void
allocation::add_pointer (tree name)
{
  if (!pointers.insert (name).second)
    return;
  is_plain &= is_fixed (name);
  for_each_use (name, [&] (gimple *use) {
    if (is_plain && !add_use (use, name))
      is_plain = false;
  });
}

void
allocation::replace () const
{
  tree type = TYPE_MAIN_VARIANT (TREE_TYPE (element));
  tree scalar = create_tmp_reg (type, "element");
  /* Left unset, it would seem to come from the iteration before.  */
  gimple *start = gimple_build_assign (scalar, build_zero_cst (type));
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_before (&at, start, GSI_SAME_STMT);
  for (gassign *access : accesses)
    {
      unlink_stmt_vdef (access);
      if (gimple_store_p (access))
        gimple_assign_set_lhs (access, scalar);
      else
        gimple_assign_set_rhs1 (access, scalar);
      update_stmt (access);
    }
  for (gcall *release : frees)
    replace_call (release, NULL, NULL_TREE);
  replace_call (call, NULL,
                build_zero_cst (TREE_TYPE (gimple_call_lhs (call))));
}

unsigned
shrink_allocations (function *fn)
{
  if (!is_prepared (fn->decl) || !optimisation_enabled ("elements"))
    return 0;
  std::vector<gcall *> calls;
  for (gcall *call : calls_of_function ())
    if (gimple_call_builtin_p (call, BUILT_IN_MALLOC) && gimple_call_lhs (call)
        && TREE_CODE (gimple_call_lhs (call)) == SSA_NAME)
      calls.push_back (call);
  if (calls.empty ())
    return 0;
  loop_optimizer_init (AVOID_CFG_MODIFICATIONS);
  mark_irreducible_loops ();
  std::vector<allocation> found;
  for (gcall *call : calls)
    if (allocation uses (call); uses.has_one_element ())
      found.push_back (uses);
  loop_optimizer_finalize ();
  if (found.empty ())
    return 0;
  for (const allocation &each : found)
    each.replace ();
  mark_virtual_operands_for_renaming (fn);
  return TODO_update_ssa | TODO_rebuild_cgraph_edges;
}
