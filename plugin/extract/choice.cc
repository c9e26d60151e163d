/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Read "max", "min", "&&" and "||" out of the branches that GCC made of
   them.  */

#include "extract/choice.h"

bool
converts (gimple *stmt)
{
  return gimple_assign_cast_p (stmt)
         || (is_gimple_assign (stmt)
             && gimple_assign_rhs_code (stmt) == FLOAT_EXPR);
}

bool
is_truth_value (tree name)
{
  gimple *stmt = SSA_NAME_DEF_STMT (name);
  return TREE_CODE (TREE_TYPE (name)) == BOOLEAN_TYPE
         || (converts (stmt)
             && TREE_CODE (gimple_assign_rhs1 (stmt)) == SSA_NAME
             && is_truth_value (gimple_assign_rhs1 (stmt)));
}

choice::choice (region_model &model, gcond *test, tree running)
    : running (running), other (gimple_cond_rhs (test)),
      code (gimple_cond_code (test))
{
  if (other == running)
    {
      other = gimple_cond_lhs (test);
      code = swap_tree_comparison (code);
    }
  extract_true_false_edges_from_block (test->bb, &high.out, &low.out);
  if (code == EQ_EXPR || code == LT_EXPR || code == LE_EXPR)
    std::swap (high.out, low.out);
  basic_block join = model.join (test->bb);
  if (!join || model.headed_by (join) || join->index == EXIT_BLOCK
      || model.home (join) != model.home (test->bb) || !trace (model, join))
    return;

  int chosen = store != NULL;
  for_each_phi (join, [&] (gphi *phi) {
    std::set<tree> if_high, if_low;
    std::vector<gphi *> passed;
    collect (phi, high, &if_high, &passed);
    collect (phi, low, &if_low, &passed);
    if (if_high.size () == 1 && if_high == if_low)
      return;
    chosen++;
    high.values = if_high, low.values = if_low, merges = passed;
  });
  if (store)
    for (arm *each : { &high, &low })
      each->values
          = { each->blocks.count (store->bb) ? gimple_assign_rhs1 (store)
                                             : running };
  is_valid = chosen == 1;
}

/* Find each arm's blocks.  False if they do more than compute and store once,
   or if they share any code.  */
bool
choice::trace (region_model &model, basic_block join)
{
  bool holds = true;
  for (arm *each : { &high, &low })
    for (std::vector<edge> pending = { each->out }; !pending.empty ();)
      {
        basic_block block = pending.back ()->dest;
        pending.pop_back ();
        if (block == join || !each->blocks.insert (block).second)
          continue;
        holds &= !model.is_dead_end (block);
        for_each_stmt (block, [&] (gimple *stmt) {
          holds &= each == &high || !high.blocks.count (block);
          if (!has_effect (stmt) || gimple_code (stmt) == GIMPLE_PREDICT)
            return;
          holds &= !store && gimple_assign_single_p (stmt)
                   && dominated_by_p (CDI_DOMINATORS, block, each->out->src);
          store = stmt;
        });
        for (edge out : block->succs)
          pending.push_back (out);
      }
  return holds;
}

/* Add the values that PHI gets by way of an arm, and the PHIs they pass.  */
void
choice::collect (gphi *phi, const arm &along, std::set<tree> *values,
                 std::vector<gphi *> *passed) const
{
  if (!std::count (passed->begin (), passed->end (), phi))
    passed->push_back (phi);
  for (edge in : phi->bb->preds)
    if (in == along.out || along.blocks.count (in->src))
      {
        tree value = PHI_ARG_DEF_FROM_EDGE (phi, in);
        gphi *inner = TREE_CODE (value) == SSA_NAME
                          ? dyn_cast<gphi *> (SSA_NAME_DEF_STMT (value))
                          : NULL;
        if (inner && along.blocks.count (inner->bb)
            && inner->bb->loop_father == phi->bb->loop_father)
          collect (inner, along, values, passed);
        else
          values->insert (value);
      }
}

/* Whether two names are the same computation, as when GCC left "fabs (x)"
   in both the test and the assignment.  */
static bool
same_value (tree left, tree right)
{
  if (operand_equal_p (left, right, 0))
    return true;
  if (TREE_CODE (left) != SSA_NAME || TREE_CODE (right) != SSA_NAME)
    return false;
  gimple *first = SSA_NAME_DEF_STMT (left), *second = SSA_NAME_DEF_STMT (right);
  return gimple_assign_cast_p (first) != gimple_assign_cast_p (second)
         && SCALAR_FLOAT_TYPE_P (TREE_TYPE (left))
         && SCALAR_FLOAT_TYPE_P (TREE_TYPE (right))
         && (gimple_assign_cast_p (first)
                 ? gimple_assign_rhs1 (first) == right
                 : gimple_assign_rhs1 (second) == left);
}

bool
choice::gives_only (const arm &along, tree value, tree or_else) const
{
  for (tree each : along.values)
    if (!same_value (each, value) && !same_value (each, or_else))
      return false;
  return true;
}

reduction_op
choice::logical_operator () const
{
  if (!is_valid || (code != NE_EXPR && code != EQ_EXPR) || !zerop (other))
    return REDUCE_NONE;
  bool is_and = true, is_or = true;
  for (const arm *along : { &high, &low })
    for (tree value : along->values)
      {
        bool is_true = integer_onep (value), is_false = integer_zerop (value);
        if (!is_true && !is_false
            && !(TREE_CODE (value) == SSA_NAME && is_truth_value (value)))
          return REDUCE_NONE;
        is_or &= along == &low || is_true || value == running;
        is_and &= along == &high || is_false || value == running;
      }
  /* In "p || x" the test alone only copies x; it is P that adds the 1.  */
  for (gphi *merge : merges)
    for (edge in : merge->bb->preds)
      is_and &= !integer_onep (PHI_ARG_DEF_FROM_EDGE (merge, in))
                || dominated_by_p (CDI_DOMINATORS, in->src, high.out->src);
  return is_and ? REDUCE_AND : is_or ? REDUCE_OR : REDUCE_NONE;
}

/* The arm that takes the new value may have conditions of its own.  */
reduction_op
choice::extreme_operator () const
{
  if (!is_valid || code < LT_EXPR || code > GE_EXPR)
    return REDUCE_NONE;
  if (gives_only (high, running, running) && gives_only (low, other, running))
    return REDUCE_MAX;
  return gives_only (low, running, running) && gives_only (high, other, running)
             ? REDUCE_MIN
             : REDUCE_NONE;
}

/* A NaN on either side makes the test false.  */
nan_rule
choice::nans () const
{
  if (!HONOR_NANS (running))
    return NAN_IGNORED;
  const arm &if_false = high.out->flags & EDGE_FALSE_VALUE ? high : low;
  return gives_only (if_false, running, running) ? NAN_STAYS : NAN_RESTARTS;
}
