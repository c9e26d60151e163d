/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A search is a branch that sets some scalars together, where a value beats the
   one that they stand for.  Nothing else may read them, or hang on the branch.
   Threads can then search apart, and the best of their keys tells whose scalars
   count.  */

#include "extract/positions.h"

namespace
{

class search
{
public:
  search (region_model &model, int loop, const web_map &webs, edge taken)
      : model (model), loop (loop), webs (webs), taken (taken)
  {
  }
  bool match ();

  ranking rank = {};
  std::vector<gphi *> members;

private:
  bool find_members ();
  bool has_no_other_outcome ();
  bool match_test (tree_code code, tree left, tree right, bool holds);
  bool match_comparison (tree_code code, tree challenger, tree holder);
  bool becomes (tree old, tree fresh, bool substitutes);
  bool is_read_only_by_test ();

  region_model &model;
  int loop;
  const web_map &webs;
  edge taken;
  std::map<tree, tree> new_values; /* For each name of a member.  */
  std::set<gimple *> testing;      /* What leads from those to the branch.  */
};

}

/* The members get a new value on one edge of the arm, and nowhere else.  */
bool
search::find_members ()
{
  edge common = NULL;
  for (auto &each : webs)
    {
      int changes = 0;
      edge in_arm = NULL;
      tree value = NULL_TREE;
      for (tree name : each.second)
        for (edge in : SSA_NAME_DEF_STMT (name)->bb->preds)
          {
            tree source = PHI_ARG_DEF_FROM_EDGE (SSA_NAME_DEF_STMT (name), in);
            if (each.second.count (source)
                || !model.encloses (loop, model.home (in->src)))
              continue;
            changes++;
            if (in == taken
                || (single_pred_p (taken->dest)
                    && dominated_by_p (CDI_DOMINATORS, in->src, taken->dest)))
              in_arm = in, value = source;
          }
      if (!in_arm)
        continue;
      if (changes > 1 || (common && common != in_arm))
        return false;
      common = in_arm;
      members.push_back (each.first);
      for (tree name : each.second)
        new_values[name] = value;
    }
  return (rank.winning = common) != NULL;
}

bool
search::has_no_other_outcome ()
{
  basic_block start = taken->src, join = model.join (start);
  std::set<basic_block> blocks = { start };
  bool holds = true;
  for (std::vector<basic_block> pending = { start };
       holds && !pending.empty ();)
    {
      basic_block block = pending.back ();
      pending.pop_back ();
      for (edge out : block->succs)
        if (model.is_dead_end (out->dest) || model.headed_by (out->dest)
            || model.home (out->dest) != model.home (start))
          holds = false;
        else if (blocks.insert (out->dest).second && out->dest != join)
          pending.push_back (out->dest);
    }
  for (basic_block block : blocks)
    {
      if (block == start)
        continue;
      if (block != join)
        for_each_stmt (block,
                       [&] (gimple *stmt) { holds &= !has_effect (stmt); });
      if (block == join || !single_pred_p (taken->dest)
          || !dominated_by_p (CDI_DOMINATORS, block, taken->dest))
        for_each_phi (block, [&] (gphi *phi) {
          std::set<tree> values;
          for (edge in : block->preds)
            if (blocks.count (in->src))
              values.insert (PHI_ARG_DEF_FROM_EDGE (phi, in));
          holds &= values.size () < 2
                   || new_values.count (gimple_phi_result (phi));
        });
    }
  return holds;
}

/* Whether OLD is the same computation as FRESH; if SUBSTITUTES, in any later
   iteration once the members have their new values.  */
bool
search::becomes (tree old, tree fresh, bool substitutes)
{
  if (!old || !fresh)
    return old == fresh;
  if (new_values.count (old))
    return substitutes && becomes (new_values[old], fresh, false);
  if (operand_equal_p (old, fresh, 0))
    return !substitutes || !model.varies_in (old, loop);
  if (TREE_CODE (old) != TREE_CODE (fresh)
      || !types_compatible_p (TREE_TYPE (old), TREE_TYPE (fresh)))
    return false;
  if (TREE_CODE (old) != SSA_NAME)
    {
      bool holds = EXPR_P (old);
      for (int index = 0; holds && index < TREE_OPERAND_LENGTH (old); index++)
        holds = becomes (TREE_OPERAND (old, index), TREE_OPERAND (fresh, index),
                         substitutes);
      return holds;
    }

  gimple *first = SSA_NAME_DEF_STMT (old), *second = SSA_NAME_DEF_STMT (fresh);
  bool holds = is_gimple_assign (first)
                   ? is_gimple_assign (second)
                         && gimple_assign_rhs_code (first)
                                == gimple_assign_rhs_code (second)
                   : is_gimple_call (first) && is_gimple_call (second)
                         && !gimple_vuse (first) && !has_effect (first)
                         && gimple_call_same_target_p (first, second);
  if (!holds || gimple_has_volatile_ops (first))
    return false;
  if (gimple_vuse (first) && !model.is_hoisted (old))
    for (const region_access &store : model.accesses)
      holds &= !store.writes ()
               || store.base != model.base_of_ref (gimple_assign_rhs1 (first))
               || !model.encloses (loop, model.home (store.stmt->bb))
               || (!substitutes && gimple_vuse (first) == gimple_vuse (second));
  for (unsigned index = 1; holds && index < gimple_num_ops (first); index++)
    holds = becomes (gimple_op (first, index), gimple_op (second, index),
                     substitutes);
  if (substitutes && model.varies_in (old, loop))
    testing.insert (first);
  return holds;
}

bool
search::is_read_only_by_test ()
{
  bool holds = true;
  for (gphi *member : members)
    for (tree name : webs.at (member))
      for_each_use (name, [&] (gimple *user) {
        holds &= testing.count (user)
                 || !model.encloses (loop, model.home (user->bb))
                 || (is_a<gphi *> (user)
                     && webs.at (member).count (gimple_phi_result (user)));
      });
  for (gimple *stmt : testing)
    if (tree name = gimple_get_lhs (stmt))
      for_each_use (name,
                    [&] (gimple *user) { holds &= testing.count (user) != 0; });
  return holds;
}

bool
search::match_comparison (tree_code code, tree challenger, tree holder)
{
  tree type = TREE_TYPE (challenger);
  std::set<gimple *> before = testing;
  rank.key = challenger, rank.order = code;
  if ((INTEGRAL_TYPE_P (type) || SCALAR_FLOAT_TYPE_P (type))
      && TYPE_PRECISION (type) <= 64 && model.varies_in (holder, loop)
      && becomes (holder, challenger, true) && is_read_only_by_test ())
    return true;
  testing = before;
  return false;
}

/* "LEFT CODE RIGHT" is HOLDS wherever the arm is taken.  */
bool
search::match_test (tree_code code, tree left, tree right, bool holds)
{
  if (!holds)
    code = invert_tree_comparison (code, HONOR_NANS (left));
  if (code == LT_EXPR || code == LE_EXPR || code == GT_EXPR || code == GE_EXPR)
    return match_comparison (code, left, right)
           || match_comparison (swap_tree_comparison (code), right, left);
  if ((code != NE_EXPR && code != EQ_EXPR) || !integer_zerop (right)
      || TREE_CODE (left) != SSA_NAME)
    return false;

  holds = code == NE_EXPR;
  gimple *stmt = SSA_NAME_DEF_STMT (left);
  auto is = [&] (tree truth, bool value) {
    return match_test (NE_EXPR, truth, build_zero_cst (TREE_TYPE (truth)),
                       value);
  };
  testing.insert (stmt);
  bool found = false;
  if (is_gimple_call (stmt) && model.definition (left))
    found = is (model.definition (left), holds);
  else if (is_gimple_assign (stmt))
    {
      tree first = gimple_assign_rhs1 (stmt),
           second = gimple_assign_rhs2 (stmt);
      bool is_truth = TREE_CODE (TREE_TYPE (first)) == BOOLEAN_TYPE;
      code = gimple_assign_rhs_code (stmt);
      if (TREE_CODE_CLASS (code) == tcc_comparison)
        found = match_test (code, first, second, holds);
      else if (CONVERT_EXPR_CODE_P (code) || (is_truth && code == BIT_NOT_EXPR))
        found = is (first, holds == (code != BIT_NOT_EXPR));
      else if (is_truth && code == (holds ? BIT_AND_EXPR : BIT_IOR_EXPR))
        found = is (first, holds) || is (second, holds);
    }
  if (!found)
    testing.erase (stmt);
  return found;
}

bool
search::match ()
{
  gimple *test = last_stmt_of (taken->src);
  testing.insert (test);
  return find_members () && has_no_other_outcome ()
         && match_test (gimple_cond_code (test), gimple_cond_lhs (test),
                        gimple_cond_rhs (test), taken->flags & EDGE_TRUE_VALUE);
}

std::map<gphi *, ranking>
find_searches (region_model &model, int loop, const web_map &webs)
{
  std::map<gphi *, ranking> found;
  for (basic_block block : model.loops[loop].blocks)
    if (safe_dyn_cast<gcond *> (last_stmt_of (block))
        && !model.is_dead_end (block))
      for (edge out : block->succs)
        {
          search attempt (model, loop, webs, out);
          if (attempt.match ())
            for (gphi *member : attempt.members)
              found[member] = attempt.rank;
        }
  return found;
}
