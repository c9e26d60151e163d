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

/* Whether STMT may take much away from a running value of WEB.  */
static bool
may_cancel (gimple *stmt, const std::set<tree> &web)
{
  if (!is_gimple_assign (stmt) || !gimple_assign_rhs2 (stmt))
    return false;
  tree term = web.count (gimple_assign_rhs1 (stmt)) ? gimple_assign_rhs2 (stmt)
                                                    : gimple_assign_rhs1 (stmt);
  return !SCALAR_FLOAT_TYPE_P (TREE_TYPE (term))
         || !(is_narrow (term)
              || (gimple_assign_rhs_code (stmt) == PLUS_EXPR
                  && tree_expr_nonnegative_p (term)));
}

bool
region_model::may_overflow (const carried &result) const
{
  return result.op == REDUCE_ADD && HONOR_INFINITIES (TREE_TYPE (result.name))
         && std::any_of (result.web.begin (), result.web.end (),
                         [&] (tree name) {
                           return may_cancel (SSA_NAME_DEF_STMT (name),
                                              result.web);
                         })
         && !has_clause (result);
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
