/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Divide by an integer that the kernel does not change with a multiplication.
   A GPU has no integer division, so the launcher works out reciprocals: one for
   dividends below 2^31, which most indices are, and one for any.  */

#include "codegen/kernel/kernel.h"

static bool
is_plain_division (gimple *stmt)
{
  if (!is_gimple_assign (stmt)
      || (gimple_assign_rhs_code (stmt) != TRUNC_DIV_EXPR
          && gimple_assign_rhs_code (stmt) != TRUNC_MOD_EXPR))
    return false;
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  return TREE_CODE (type) == INTEGER_TYPE
         && (TYPE_PRECISION (type) == 32 || TYPE_PRECISION (type) == 64)
         && !CONSTANT_CLASS_P (gimple_assign_rhs2 (stmt));
}

std::set<tree>
long_dividends (region_model &model, const kernel_plan &plan, tree index)
{
  std::set<tree> names;
  bool is_divided = false;
  std::function<void (tree)> add = [&] (tree name) {
    names.insert (name);
    for_each_use (name, [&] (gimple *user) {
      if (!is_plain_division (user) || gimple_assign_rhs1 (user) != name
          || !model.encloses (plan.top, model.home (user->bb)))
        return;
      is_divided
          |= model.varying_depth (gimple_assign_rhs2 (user)) == INVARIANT;
      add (gimple_assign_lhs (user));
    });
  };
  if (plan.has_reciprocals && INTEGRAL_TYPE_P (TREE_TYPE (index))
      && TYPE_PRECISION (TREE_TYPE (index)) == 64)
    add (index);
  return is_divided ? names : std::set<tree> ();
}

static tree
apply (tree_code code, tree type, tree left, tree right)
{
  return emit_value (build2 (code, type, fold_convert (type, left),
                             fold_convert (type, right)));
}

static tree
magnitude_of (tree value)
{
  tree type = TREE_TYPE (value);
  return TYPE_UNSIGNED (type)
             ? value
             : emit_value (build1 (ABSU_EXPR, unsigned_type_for (type), value));
}

/* M and S such that N / SIZE is M * N >> S: for N < 2^31, and for 2^31 itself
   unless SIZE is greater.  */
static std::vector<tree>
short_reciprocal (tree size)
{
  num limited
      = apply (MIN_EXPR, uint64_type_node, size, num ((HOST_WIDE_INT)1 << 31));
  num shift = hold (ceiling_log2 (limited) + num (31));
  return { emit_value (fold_convert (unsigned_type_node,
                                     divide_up (num (1) << shift, limited))),
           emit_value (fold_convert (unsigned_type_node, shift)) };
}

/* M, S and T such that N / SIZE is (H + (N - H >> S)) >> T, where H is the
   upper half of M * N.  M is a number of 65 bits, less its first.  */
static std::vector<tree>
long_reciprocal (tree size)
{
  tree wide = build_nonstandard_integer_type (128, 1);
  num half
      = apply (RSHIFT_EXPR, uint64_type_node,
               apply (MINUS_EXPR, uint64_type_node, size, num (1)), num (32));
  num bits = hold (choose (half, ceiling_log2 (half + num (1)) + num (32),
                           ceiling_log2 (size)));
  tree excess = apply (MINUS_EXPR, wide,
                       apply (LSHIFT_EXPR, wide, num (1), bits), size);
  tree scaled = apply (TRUNC_DIV_EXPR, wide,
                       apply (LSHIFT_EXPR, wide, excess, num (64)), size);
  return { apply (PLUS_EXPR, uint64_type_node, scaled, num (1)),
           emit_value (fold_convert (unsigned_type_node, minimum (bits, 1))),
           emit_value (fold_convert (unsigned_type_node,
                                     maximum (bits - num (1), 0))) };
}

/* The quotient or the remainder of the magnitudes in the division STMT, in the
   unsigned TYPE.  If that has 32 bits, the dividend is at most 2^31.  */
tree
kernel::divide_magnitudes (gimple *stmt, tree type)
{
  tree original = gimple_assign_rhs2 (stmt);
  bool is_short = TYPE_PRECISION (type) == 32;
  std::vector<tree> magic = from_host (
      (is_short ? "divisor" : "long divisor")
          + std::to_string (SSA_NAME_VERSION (original)),
      [&] {
        tree size = apply (
            MAX_EXPR, uint64_type_node,
            magnitude_of (emit_value (host.before (plan.top, original))),
            num (1));
        return is_short ? short_reciprocal (size) : long_reciprocal (size);
      });
  auto shifted = [] (tree number, tree bits) {
    return emit_value (build2 (RSHIFT_EXPR, uint64_type_node, number, bits));
  };
  tree top = emit_value (fold_convert (
      type, magnitude_of (emit_value (value (gimple_assign_rhs1 (stmt))))));
  tree quotient;
  if (is_short)
    quotient = shifted (apply (MULT_EXPR, uint64_type_node, top, magic[0]),
                        magic[1]);
  else
    {
      tree upper = team.multiply_high (magic[0], top);
      tree rest = shifted (apply (MINUS_EXPR, type, top, upper), magic[1]);
      quotient = shifted (apply (PLUS_EXPR, type, upper, rest), magic[2]);
    }
  if (gimple_assign_rhs_code (stmt) == TRUNC_DIV_EXPR)
    return emit_value (fold_convert (type, quotient));
  return apply (MINUS_EXPR, type, top,
                apply (MULT_EXPR, type, quotient,
                       magnitude_of (emit_value (value (original)))));
}

/* Copy STMT, for the current copy, if it is such a division.  */
bool
kernel::copy_quotient (gimple *stmt)
{
  if (!plan.has_reciprocals || !team.has_lanes () || runs_alone
      || !is_plain_division (stmt)
      || model.varying_depth (gimple_assign_rhs2 (stmt)) != INVARIANT)
    return false;
  tree result = variable (gimple_assign_lhs (stmt)), type = TREE_TYPE (result);
  tree top = emit_value (value (gimple_assign_rhs1 (stmt)));
  tree size = new_variable (unsigned_type_for (type));
  bool is_small = (TYPE_PRECISION (type) == 32 && !TYPE_UNSIGNED (type))
                  || job.small_names.count (gimple_assign_rhs1 (stmt));
  emit_if (
      is_small ? num (1) : equal (num (magnitude_of (top)) >> num (31), 0),
      [&] { emit_assign (size, divide_magnitudes (stmt, unsigned_type_node)); },
      [&] { emit_assign (size, divide_magnitudes (stmt, uint64_type_node)); });

  tree sign = gimple_assign_rhs_code (stmt) == TRUNC_MOD_EXPR
                  ? top
                  : apply (BIT_XOR_EXPR, type, top,
                           value (gimple_assign_rhs2 (stmt)));
  emit_assign (
      result,
      fold_convert (
          type, choose (TYPE_UNSIGNED (type) ? num (0) : less (sign, 0),
                        build1 (NEGATE_EXPR, TREE_TYPE (size), size), size)));
  return true;
}
