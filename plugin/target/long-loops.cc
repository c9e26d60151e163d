/* SPDX-License-Identifier: GPL-3.0-or-later */
/* ptxas takes the distance from a signed index to its bound for a signed
   number.  If that is over half the range of the type, its unrolled loop ends
   after an iteration or two.  */

#include "target/long-loops.h"
#include "gcc/inline-ptx.h"
#include "gcc/statements.h"

/* GCC tests a loop of unit step for equality, which is safe.  With fewer bits
   than this in its step, no thread could finish a long loop of 64 bits.  */
static const unsigned LEAST_WIDE_STEP_BITS = 24;

/* What each pass adds to NAME, a PHI's result, to give VALUE; or null.  */
static tree
step_to (tree value, tree name)
{
  tree step = NULL_TREE;
  while (value != name && TREE_CODE (value) == SSA_NAME
         && is_gimple_assign (SSA_NAME_DEF_STMT (value)))
    {
      gimple *stmt = SSA_NAME_DEF_STMT (value);
      tree_code code = gimple_assign_rhs_code (stmt);
      if (code == PLUS_EXPR && !step
          && TREE_CODE (gimple_assign_rhs2 (stmt)) == INTEGER_CST)
        step = gimple_assign_rhs2 (stmt);
      else if (!CONVERT_EXPR_CODE_P (code) && code != SSA_NAME)
        return NULL_TREE;
      value = gimple_assign_rhs1 (stmt);
    }
  return value == name ? step : NULL_TREE;
}

/* Whether a branch compares NAME, or a value at most DEPTH steps from it, for
   order and with a sign.  */
static bool
is_compared (tree name, int depth)
{
  bool found = false;
  for_each_use (name, [&] (gimple *user) {
    if (is_a<gcond *> (user))
      found |= !TYPE_UNSIGNED (TREE_TYPE (name))
               && gimple_cond_code (user) != EQ_EXPR
               && gimple_cond_code (user) != NE_EXPR;
    else if (depth && is_gimple_assign (user)
             && TREE_CODE (gimple_assign_lhs (user)) == SSA_NAME
             && (gimple_assign_cast_p (user)
                 || gimple_assign_ssa_name_copy_p (user)
                 || gimple_assign_rhs_code (user) == PLUS_EXPR))
      found |= TYPE_PRECISION (TREE_TYPE (gimple_assign_lhs (user)))
                   == TYPE_PRECISION (TREE_TYPE (name))
               && is_compared (gimple_assign_lhs (user), depth - 1);
  });
  return found;
}

static bool
may_span_half_its_range (gphi *index)
{
  tree name = gimple_phi_result (index), type = TREE_TYPE (name);
  if (!INTEGRAL_TYPE_P (type) || TYPE_PRECISION (type) < 32)
    return false;
  tree step = NULL_TREE;
  bool may_be_negative = TYPE_UNSIGNED (type);
  for (unsigned place = 0; place < gimple_phi_num_args (index); place++)
    {
      tree value = gimple_phi_arg_def (index, place);
      if (tree found = step_to (value, name))
        step = found;
      else
        may_be_negative |= !tree_expr_nonnegative_p (value);
    }
  if (!step || !is_compared (name, 3))
    return false;
  wide_int size = wi::abs (wi::to_wide (step));
  return (may_be_negative || wi::neg_p (wi::to_wide (step)))
         && wi::gtu_p (
             size, TYPE_PRECISION (type) > 32 ? 1 << LEAST_WIDE_STEP_BITS : 1);
}

static bool
is_long (class loop *loop)
{
  bool found = false;
  for_each_phi (loop->header,
                [&] (gphi *phi) { found |= may_span_half_its_range (phi); });
  return found;
}

/* ptxas heeds the pragma only at the top of a loop, and GCC may yet rotate any
   of its blocks to there.  */
void
keep_long_loops_rolled ()
{
  free_dominance_info (CDI_DOMINATORS);
  if (current_loops)
    loops_state_set (LOOPS_NEED_FIXUP);
  loop_optimizer_init (AVOID_CFG_MODIFICATIONS);
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    if (loop_outer (block->loop_father) && is_long (block->loop_father))
      {
        gimple_stmt_iterator at = gsi_after_labels (block);
        gsi_insert_before (
            &at, build_ptx (".pragma \"nounroll\";", NULL_TREE, {}, true),
            GSI_SAME_STMT);
      }
  loop_optimizer_finalize ();
  free_dominance_info (CDI_DOMINATORS);
}
