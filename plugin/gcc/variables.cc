/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Move variables elsewhere, in a function that is in SSA form.  */

#include "gcc/variables.h"

namespace
{
struct move
{
  const std::function<bool (tree)> &is_moved;
  const std::function<tree (tree)> &replacement;
  gimple_seq *on_entry;
};
}

tree
object_at (tree address, tree variable)
{
  tree type = TREE_TYPE (variable);
  tree object = build2 (MEM_REF, type, address,
                        build_int_cst (build_pointer_type (type), 0));
  TREE_THIS_VOLATILE (object) = TREE_THIS_VOLATILE (variable);
  TREE_SIDE_EFFECTS (object) = TREE_THIS_VOLATILE (variable);
  return object;
}

static tree
find_moved (tree *node, int *, void *data)
{
  return static_cast<move *> (data)->is_moved (*node) ? *node : NULL_TREE;
}

static tree
replace_moved (tree *operand, int *walk_subtrees, void *data)
{
  move *state = static_cast<move *> (data);
  tree node = *operand;
  *walk_subtrees = 0;
  if (TREE_CODE (node) == ADDR_EXPR)
    {
      /* An invariant address may stand where only a value can.  */
      bool was_invariant = is_gimple_min_invariant (node);
      walk_tree (&TREE_OPERAND (node, 0), replace_moved, state, NULL);
      recompute_tree_invariant_for_addr_expr (node);
      if (was_invariant && !is_gimple_min_invariant (node))
        {
          *operand = make_ssa_name (TREE_TYPE (node));
          gimple_seq_add_stmt (state->on_entry,
                               gimple_build_assign (*operand, node));
        }
    }
  else if (state->is_moved (node))
    *operand = state->replacement (node);
  else
    *walk_subtrees = EXPR_P (node) || TREE_CODE (node) == TREE_LIST;
  return NULL_TREE;
}

/* Return whether *OPERAND changed.  */
static bool
replace_in (tree *operand, move *state)
{
  if (!walk_tree (operand, find_moved, state, NULL))
    return false;
  *operand = unshare_expr (*operand);
  walk_tree (operand, replace_moved, state, NULL);
  return true;
}

void
replace_variables (gimple *statement,
                   const std::function<bool (tree)> &is_moved,
                   const std::function<tree (tree)> &replacement,
                   gimple_seq *on_entry)
{
  move state = { is_moved, replacement, on_entry };
  bool changed = false;
  if (gphi *phi = dyn_cast<gphi *> (statement))
    for (unsigned index = 0; index < gimple_phi_num_args (phi); index++)
      {
        tree value = gimple_phi_arg_def (phi, index);
        if (replace_in (&value, &state))
          SET_PHI_ARG_DEF (phi, index, value);
      }
  else if (!is_gimple_debug (statement))
    for (unsigned index = 0; index < gimple_num_ops (statement); index++)
      changed |= replace_in (gimple_op_ptr (statement, index), &state);
  else if (gimple_debug_bind_p (statement)
           && walk_tree (gimple_debug_bind_get_value_ptr (statement),
                         find_moved, &state, NULL))
    {
      gimple_debug_bind_reset_value (statement);
      changed = true;
    }
  if (changed && gimple_assign_single_p (statement))
    gimple_assign_set_rhs_code (statement,
                                TREE_CODE (gimple_assign_rhs1 (statement)));
  if (changed)
    update_stmt (statement);
}

void
insert_on_entry (gimple_seq sequence)
{
  if (sequence)
    gsi_insert_seq_on_edge_immediate (
        single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun)), sequence);
}

bool
is_by_reference (tree object)
{
  return DECL_P (object) && POINTER_TYPE_P (TREE_TYPE (object))
         && lang_hooks.decls.omp_privatize_by_reference (object);
}

bool
is_optional (tree object)
{
  return DECL_P (object)
         && lang_hooks.decls.omp_check_optional_argument (object, false);
}

tree
value_of (tree object)
{
  return is_by_reference (object) ? build_simple_mem_ref (object) : object;
}

bool
is_large_local (tree variable)
{
  return VAR_P (variable) && !is_global_var (variable)
         && !DECL_HAS_VALUE_EXPR_P (variable)
         && int_size_in_bytes (TREE_TYPE (variable)) > LARGEST_ON_STACK;
}

bool
is_frame (tree type)
{
  tree name = TYPE_IDENTIFIER (type);
  return name && startswith (IDENTIFIER_POINTER (name), "FRAME.");
}
