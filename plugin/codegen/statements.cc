/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Copy one statement of the region into another function.  */

#include "codegen/statements.h"

statement_copier::statement_copier (const struct source *source,
                                    const flow_hooks *hooks)
    : evaluator (*source->gcc)
{
  copier_start (this, source, hooks);
}

tree
statement_copier::name_value (tree name)
{
  if (SSA_NAME_IS_DEFAULT_DEF (name)
      && (!SSA_NAME_VAR (name) || TREE_CODE (SSA_NAME_VAR (name)) != PARM_DECL))
    return build_zero_cst (plain_type (TREE_TYPE (name)));
  tree known = existing_variable (this, name);
  return known ? known : outside_value (name);
}

tree
statement_copier::counter (int loop)
{
  return counter_of (this, loop);
}

/* REF with BASE in place of its innermost part.  */
tree
statement_copier::rebuild (tree ref, tree base)
{
  if (!handled_component_p (ref))
    {
      if (TREE_CODE (ref) != MEM_REF)
        return base;
      TREE_ADDRESSABLE (base) |= DECL_P (base);
      return build2 (MEM_REF, TREE_TYPE (ref), build_fold_addr_expr (base),
                     TREE_OPERAND (ref, 1));
    }
  tree outer = copy_node (ref);
  TREE_OPERAND (outer, 0) = rebuild (TREE_OPERAND (ref, 0), base);
  for (int index = 1; index < TREE_OPERAND_LENGTH (ref); index++)
    if (TREE_OPERAND (ref, index)
        && TREE_CODE (TREE_OPERAND (ref, index)) == SSA_NAME)
      TREE_OPERAND (outer, index) = value (TREE_OPERAND (ref, index));
  SET_EXPR_LOCATION (outer, UNKNOWN_LOCATION);
  return outer;
}

static bool
has_variable_type (tree ref)
{
  for (; handled_component_p (ref); ref = TREE_OPERAND (ref, 0))
    if (variably_modified_type_p (TREE_TYPE (TREE_OPERAND (ref, 0)), NULL_TREE))
      return true;
  return false;
}

tree
statement_copier::reference (tree ref)
{
  tree base = get_base_address (ref);
  if (TREE_CODE (base) == SSA_NAME
      || (CONSTANT_CLASS_P (base) && TREE_CODE (base) != STRING_CST))
    return rebuild (ref, value (base));
  if (TREE_CODE (base) != MEM_REF && !has_variable_type (ref))
    if (tree object = object_for (base, model.base_of_ref (ref)))
      return rebuild (ref, object);

  /* Anything else is reached by a computed address, so that no type with a
     size from another function is left.  */
  if (TREE_CODE (ref) == BIT_FIELD_REF || contains_bitfld_component_ref_p (ref))
    {
      tree part = copy_node (ref);
      TREE_OPERAND (part, 0) = reference (TREE_OPERAND (ref, 0));
      SET_EXPR_LOCATION (part, UNKNOWN_LOCATION);
      return part;
    }
  return memory_like (ref, address_of (ref));
}

tree
statement_copier::reference_before (int loop, tree ref)
{
  std::swap (hoisting, loop);
  tree memory = reference (ref);
  hoisting = loop;
  return memory;
}

tree
statement_copier::memory_like (tree ref, tree address)
{
  tree type = plain_type (TREE_TYPE (ref));
  if (get_object_alignment (ref) < TYPE_ALIGN (type))
    type = build_aligned_type (type, get_object_alignment (ref));
  /* The type of the scalar itself is a safe summary of the path to it.  */
  tree alias = reference_alias_ptr_type (ref);
  if (variably_modified_type_p (alias, NULL_TREE))
    alias = build_pointer_type (plain_type (TREE_TYPE (ref)));
  tree lowered = memory_at (type, address, alias);
  TREE_THIS_VOLATILE (lowered) = TREE_SIDE_EFFECTS (lowered)
      = TREE_THIS_VOLATILE (ref);
  return lowered;
}

tree
statement_copier::operand (tree original)
{
  if (TREE_CODE (original) == WITH_SIZE_EXPR)
    {
      sorry_at (
          model.source.location,
          "passing an object of variable size by value in a compute construct");
      return integer_zero_node;
    }
  if (TREE_CODE (original) == CONSTRUCTOR)
    {
      tree list = unshare_expr (original);
      for (unsigned index = 0; index < CONSTRUCTOR_NELTS (list); index++)
        CONSTRUCTOR_ELT (list, index)->value
            = value (CONSTRUCTOR_ELT (list, index)->value);
      return list;
    }
  if (TREE_CODE (original) == STRING_CST)
    return original;
  return DECL_P (original) || REFERENCE_CLASS_P (original)
             ? reference (original)
             : value (original);
}

tree
statement_copier::argument_of (gcall *call, unsigned index)
{
  return operand (gimple_call_arg (call, index));
}

void
statement_copier::copy_call (gcall *call)
{
  tree target = gimple_call_lhs (call);
  if (marker_of (call) == MARKER_LOOP)
    return emit_assign (variable (target), value (gimple_call_arg (call, 0)));

  auto_vec<tree> arguments;
  for (unsigned index = 0; index < gimple_call_num_args (call); index++)
    arguments.safe_push (argument_of (call, index));
  gcall *twin;
  if (gimple_call_internal_p (call))
    twin = gimple_build_call_internal_vec (gimple_call_internal_fn (call),
                                           arguments);
  else
    {
      tree callee = gimple_call_fn (call);
      if (TREE_CODE (callee) == OBJ_TYPE_REF)
        callee = OBJ_TYPE_REF_EXPR (callee);
      tree type = gimple_call_fntype (call);
      tree code = value (callee);
      if (TREE_CODE (code) != ADDR_EXPR)
        code = emit_value (build1 (NOP_EXPR, build_pointer_type (type), code));
      twin = gimple_build_call_vec (code, arguments);
      gimple_call_set_fntype (twin, type);
      gimple_call_set_return_slot_opt (twin,
                                       gimple_call_return_slot_opt_p (call));
    }
  if (gimple_call_chain (call))
    gimple_call_set_chain (twin, value (gimple_call_chain (call)));
  if (target)
    gimple_call_set_lhs (twin, TREE_CODE (target) == SSA_NAME
                                   ? variable (target)
                                   : reference (target));
  gimple_call_set_nothrow (twin, true);
  emit (twin);
}

/* Only an empty asm, such as a compiler barrier, means the same everywhere.  */
void
statement_copier::copy_asm (gasm *stmt)
{
  if (*gimple_asm_string (stmt) || gimple_asm_noutputs (stmt))
    sorry_at (gimple_location (stmt), "%<asm%> in a compute construct");
  for (unsigned index = 0; index < gimple_asm_noutputs (stmt); index++)
    if (TREE_CODE (TREE_VALUE (gimple_asm_output_op (stmt, index))) == SSA_NAME)
      variable (TREE_VALUE (gimple_asm_output_op (stmt, index)));
}

void
statement_copier::copy_statement (gimple *stmt)
{
  if (is_a<gcall *> (stmt))
    return copy_call (as_a<gcall *> (stmt));
  if (is_a<gasm *> (stmt))
    return copy_asm (as_a<gasm *> (stmt));
  if (!is_gimple_assign (stmt) || gimple_clobber_p (stmt))
    return;

  tree operands[3] = {};
  for (unsigned index = 1; index < gimple_num_ops (stmt); index++)
    operands[index - 1] = operand (gimple_op (stmt, index));
  tree target = gimple_assign_lhs (stmt);
  target
      = TREE_CODE (target) == SSA_NAME ? variable (target) : reference (target);
  if (gimple_assign_single_p (stmt))
    emit (gimple_build_assign (target, operands[0]));
  else
    emit (gimple_build_assign (target, gimple_assign_rhs_code (stmt),
                               operands[0], operands[1], operands[2]));
}

void
copy_switch (copier *copier, const statement *stmt, const tree *arms)
{
  gswitch *real = as_a<gswitch *> (stmt->gcc);
  edge_array out = stmt->block->out;
  auto_vec<tree> cases;
  for (unsigned index = 0; index < gimple_switch_num_labels (real); index++)
    {
      tree original = gimple_switch_label (real, index);
      edge along = gimple_switch_edge (copier->source->gcc->fn, real, index);
      cases.safe_push (build_case_label (
          CASE_LOW (original), CASE_HIGH (original),
          arms[std::find (out.at, out.at + out.count, along) - out.at]));
    }
  tree fallback = cases[0];
  cases.ordered_remove (0);
  emit (gimple_build_switch (
      emit_copy (value_in (copier, gimple_switch_index (real))), fallback,
      cases));
}

tree
global_address (tree variable)
{
  mark_addressable (variable);
  return emit_value (build_fold_addr_expr (variable));
}
