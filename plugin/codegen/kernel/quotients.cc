/* Divide by an int that the kernel does not change with one multiplication.  A
   GPU has no integer division, so the launcher works out a reciprocal.  */

#include "codegen/kernel/kernel.h"

static bool
is_int_division (gimple *stmt)
{
  if (!is_gimple_assign (stmt)
      || (gimple_assign_rhs_code (stmt) != TRUNC_DIV_EXPR
          && gimple_assign_rhs_code (stmt) != TRUNC_MOD_EXPR))
    return false;
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  return TREE_CODE (type) == INTEGER_TYPE && TYPE_PRECISION (type) == 32
         && !TYPE_UNSIGNED (type)
         && !CONSTANT_CLASS_P (gimple_assign_rhs2 (stmt));
}

static tree
magnitude_of (tree value)
{
  return emit_value (build1 (ABSU_EXPR, unsigned_type_node, value));
}

/* M and S such that N / DIVISOR is M * N >> S, for 0 <= N <= 2^31.  */
static std::vector<tree>
reciprocal_of (tree divisor)
{
  num size = hold (maximum (magnitude_of (divisor), 1));
  num shift = hold (ceiling_log2 (size) + num (31));
  return { emit_value (fold_convert (unsigned_type_node,
                                     divide_up (num (1) << shift, size))),
           emit_value (fold_convert (unsigned_type_node, shift)) };
}

/* Copy STMT, for the current copy, if it is such a division.  */
bool
kernel::copy_quotient (gimple *stmt)
{
  if (!plan.has_reciprocals || !team.has_lanes () || runs_alone
      || !is_int_division (stmt)
      || model.varying_depth (gimple_assign_rhs2 (stmt)) != INVARIANT)
    return false;
  tree name = gimple_assign_lhs (stmt), original = gimple_assign_rhs2 (stmt);
  std::vector<tree> reciprocal = from_host (
      "divisor" + std::to_string (SSA_NAME_VERSION (original)),
      [&] { return reciprocal_of (host.before (plan.top, original)); });
  tree top = emit_value (value (gimple_assign_rhs1 (stmt))),
       bottom = emit_value (value (original));
  auto apply = [] (tree_code code, tree type, tree left, tree right) {
    return emit_value (build2 (code, type, fold_convert (type, left),
                               fold_convert (type, right)));
  };
  tree product
      = apply (MULT_EXPR, uint64_type_node, magnitude_of (top), reciprocal[0]);
  tree size = emit_value (
      fold_convert (unsigned_type_node, build2 (RSHIFT_EXPR, uint64_type_node,
                                                product, reciprocal[1])));
  tree sign = apply (BIT_XOR_EXPR, integer_type_node, top, bottom);
  if (gimple_assign_rhs_code (stmt) == TRUNC_MOD_EXPR)
    {
      size = apply (
          MINUS_EXPR, unsigned_type_node, magnitude_of (top),
          apply (MULT_EXPR, unsigned_type_node, size, magnitude_of (bottom)));
      sign = top;
    }
  emit_assign (
      variable (name),
      fold_convert (TREE_TYPE (variable (name)),
                    choose (less (sign, 0),
                            build1 (NEGATE_EXPR, unsigned_type_node, size),
                            size)));
  return true;
}
