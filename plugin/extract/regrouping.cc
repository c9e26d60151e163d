/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What it takes to share a reduction among threads.

   A reduction clause allows any order.  Without one the answer has to be the
   sequential one, but for rounding.  */

#include "extract/choice.h"

static bool
may_be_one_variable (tree first, tree second)
{
  return !SSA_NAME_IDENTIFIER (first) || !SSA_NAME_IDENTIFIER (second)
         || SSA_NAME_IDENTIFIER (first) == SSA_NAME_IDENTIFIER (second);
}

/* Whether NAME, a running value of the variable that START is of, goes on to
   where a clause combines it by OP.  */
static bool
reaches_clause (tree name, tree start, reduction_op op, std::set<tree> *seen)
{
  bool found = false;
  if (seen->insert (name).second)
    for_each_use (name, [&] (gimple *user) {
      tree result = result_of (user);
      if (marker_of (user) == MARKER_RESULT)
        found |= marker_number (user, RESULT_ARG_OP) == op;
      else if (!found && result && TREE_CODE (result) == SSA_NAME
               && may_be_one_variable (result, start))
        found = is_clause_update (user, op)
                || reaches_clause (result, start, op, seen);
    });
  return found;
}

bool
region_model::has_clause (const carried &result) const
{
  for (const region_access &access : accesses)
    if (access.base == result.base
        && marker_of (access.stmt) == MARKER_REDUCTION
        && marker_number (access.stmt, 3) == result.op)
      return true;
  std::set<tree> seen;
  return reaches_clause (result.name, result.name, result.op, &seen);
}

/* Whether a reserve can extend the range of the reals of TYPE.  */
static bool
has_room_for_reserve (tree type)
{
  return REAL_MODE_FORMAT (element_mode (type))->emax > 2 * RESERVE_BITS;
}

bool
region_model::is_commutative (const carried &result) const
{
  tree type = TREE_TYPE (result.name);
  /* Partial products can overflow where the running product does not.  */
  bool shows_order
      = result.nans == NAN_RESTARTS
        || (HONOR_INFINITIES (type)
            && (result.op == REDUCE_MULTIPLY
                || (result.op == REDUCE_ADD && !has_room_for_reserve (type))));
  return !shows_order || has_clause (result);
}

/* Whether no sum of such terms as TERM can overflow.  */
static bool
is_narrow (tree term)
{
  gimple *stmt = TREE_CODE (term) == SSA_NAME ? SSA_NAME_DEF_STMT (term) : NULL;
  if (!stmt || !converts (stmt))
    return false;
  tree from = TREE_TYPE (gimple_assign_rhs1 (stmt));
  return (SCALAR_FLOAT_TYPE_P (from) ? REAL_MODE_FORMAT (TYPE_MODE (from))->emax
                                     : (int)TYPE_PRECISION (from))
             + RESERVE_BITS
         < REAL_MODE_FORMAT (TYPE_MODE (TREE_TYPE (term)))->emax;
}

/* Whether STMT may take a running value of WEB far from where the sequential
   one is.  A sum that starts at no less than zero, and only grows, overflows in
   any order or in none.  */
static bool
may_cancel (gimple *stmt, const std::set<tree> &web, bool may_start_negative)
{
  if (!is_gimple_assign (stmt) || !gimple_assign_rhs2 (stmt))
    return false;
  tree term = web.count (gimple_assign_rhs1 (stmt)) ? gimple_assign_rhs2 (stmt)
                                                    : gimple_assign_rhs1 (stmt);
  return !SCALAR_FLOAT_TYPE_P (TREE_TYPE (term))
         || !(is_narrow (term)
              || (!may_start_negative
                  && gimple_assign_rhs_code (stmt) == PLUS_EXPR
                  && tree_expr_nonnegative_p (term)));
}

static bool
may_start_negative (const carried &result)
{
  gphi *phi = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (result.name));
  bool found = !phi;
  for (unsigned index = 0; phi && index < gimple_phi_num_args (phi); index++)
    {
      tree value = gimple_phi_arg_def (phi, index);
      found |= !result.web.count (value) && !tree_expr_nonnegative_p (value);
    }
  return found;
}

bool
region_model::may_overflow (const carried &result) const
{
  return result.op == REDUCE_ADD && HONOR_INFINITIES (TREE_TYPE (result.name))
         && std::any_of (result.web.begin (), result.web.end (),
                         [&] (tree name) {
                           return may_cancel (SSA_NAME_DEF_STMT (name),
                                              result.web,
                                              may_start_negative (result));
                         })
         && !has_clause (result);
}

/* The running value of RESULT that STMT adds to or narrows, or null.  */
static tree
stepped_value (gimple *stmt, const carried &result)
{
  tree made = is_gimple_assign (stmt) ? gimple_assign_lhs (stmt) : NULL_TREE;
  if (!result.web.count (made)
      || !types_compatible_p (TREE_TYPE (made), TREE_TYPE (result.name))
      || gimple_assign_single_p (stmt))
    return NULL_TREE;
  tree first = gimple_assign_rhs1 (stmt);
  return result.web.count (first) ? first : gimple_assign_rhs2 (stmt);
}

void
region_model::note_steps (const carried &result, int access)
{
  for (tree name : result.web)
    if (tree value = stepped_value (SSA_NAME_DEF_STMT (name), result))
      overflowing_steps[SSA_NAME_DEF_STMT (name)] = { value, access };
}

/* Whether another running value of RESULT takes a step while NAME is live, on
   the way back from AT in BLOCK.  */
static bool
is_passed (tree name, const carried &result, basic_block block,
           gimple_stmt_iterator at, std::set<basic_block> *seen)
{
  for (; !gsi_end_p (at); gsi_prev (&at))
    {
      if (gsi_stmt (at) == SSA_NAME_DEF_STMT (name))
        return false;
      tree value = stepped_value (gsi_stmt (at), result);
      if (value && value != name)
        return true;
    }
  if (block != SSA_NAME_DEF_STMT (name)->bb)
    for (edge in : block->preds)
      if (seen->insert (in->src).second
          && is_passed (name, result, in->src, gsi_last_bb (in->src), seen))
        return true;
  return false;
}

/* What has moved to the reserve stays there, so the program must not be able to
   go back to an earlier running value.  */
bool
region_model::can_have_reserve (int loop, const carried &result) const
{
  bool found = false;
  for (tree name : result.web)
    {
      std::set<basic_block> seen;
      for_each_use (name, [&] (gimple *user) {
        if (!encloses (loop, home (user->bb)))
          return;
        if (!is_a<gphi *> (user))
          found
              |= is_passed (name, result, user->bb, gsi_for_stmt (user), &seen);
        else
          for (edge in : user->bb->preds)
            found |= PHI_ARG_DEF_FROM_EDGE (user, in) == name
                     && is_passed (name, result, in->src, gsi_last_bb (in->src),
                                   &seen);
      });
    }
  return !found;
}

bool
region_model::may_overflow (int base, int loop) const
{
  return std::any_of (accesses.begin (), accesses.end (),
                      [&] (const region_access &access) {
                        return access.may_overflow && access.base == base
                               && encloses (loop, home (access.stmt->bb));
                      });
}
