/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Recognise reductions: into a scalar that a loop carries, and into memory.  */

#include "extract/reductions.h"
#include "extract/choice.h"
#include "ir/operators.h"

static reduction_op
operator_of (gimple *stmt)
{
  internal_fn called = IFN_LAST;
  if (gimple_call_builtin_p (stmt, BUILT_IN_NORMAL))
    called = associated_internal_fn (gimple_call_fndecl (stmt));
  else if (is_gimple_call (stmt) && gimple_call_internal_p (stmt))
    called = gimple_call_internal_fn (stmt);
  if (called == IFN_FMAX || called == IFN_FMIN)
    return called == IFN_FMAX ? REDUCE_MAX : REDUCE_MIN;
  switch (is_gimple_assign (stmt) ? gimple_assign_rhs_code (stmt) : ERROR_MARK)
    {
    case PLUS_EXPR:
    case POINTER_PLUS_EXPR:
    case MINUS_EXPR:
      return REDUCE_ADD;
    case MULT_EXPR:
    case RDIV_EXPR:
    case NEGATE_EXPR:
      return REDUCE_MULTIPLY;
    case MAX_EXPR:
      return REDUCE_MAX;
    case MIN_EXPR:
      return REDUCE_MIN;
    case BIT_AND_EXPR:
      return REDUCE_BIT_AND;
    case BIT_IOR_EXPR:
      return REDUCE_BIT_OR;
    case BIT_XOR_EXPR:
    case BIT_NOT_EXPR:
      return REDUCE_BIT_XOR;
    default:
      return REDUCE_NONE;
    }
}

static bool
adopt (reduction_op *op, reduction_op found)
{
  if (!*op)
    *op = found;
  return found && *op == found;
}

/* Whether a partial result of TYPE survives a conversion to OTHER.  Floating
   point may round, as a reduction may anyway.  */
static bool
keeps_value (tree type, tree other)
{
  if (INTEGRAL_TYPE_P (type))
    return INTEGRAL_TYPE_P (other)
           && TYPE_PRECISION (other) >= TYPE_PRECISION (type);
  return SCALAR_FLOAT_TYPE_P (type) && SCALAR_FLOAT_TYPE_P (other);
}

/* Whether STMT combines RUNNING, a partial result of TYPE, with another value
   by *OP, or only converts it.  Sets *OP if that is REDUCE_NONE.  */
static bool
continues_reduction (gimple *stmt, tree running, tree type, reduction_op *op)
{
  tree result = gimple_get_lhs (stmt);
  if (!result || TREE_CODE (result) != SSA_NAME)
    return false;
  if (gimple_assign_ssa_name_copy_p (stmt) || gimple_assign_cast_p (stmt)
      || (is_gimple_assign (stmt)
          && gimple_assign_rhs_code (stmt) == PAREN_EXPR))
    return keeps_value (type, TREE_TYPE (result))
           || types_compatible_p (type, TREE_TYPE (result));

  reduction_op found = operator_of (stmt);
  if (!found || !(reduction_applies (found, type) || POINTER_TYPE_P (type)))
    return false;
  bool is_call = is_gimple_call (stmt);
  tree left = is_call ? gimple_call_arg (stmt, 0) : gimple_assign_rhs1 (stmt);
  tree right = is_call ? gimple_call_arg (stmt, 1) : gimple_assign_rhs2 (stmt);
  if (left == right
      || (!is_call && !commutative_tree_code (gimple_assign_rhs_code (stmt))
          && right == running))
    return false;
  /* A wider maximum would be cut on the way back.  */
  if ((found == REDUCE_MAX || found == REDUCE_MIN) && INTEGRAL_TYPE_P (type)
      && !types_compatible_p (type, TREE_TYPE (result)))
    return false;
  return adopt (op, found);
}

void
reduction_matcher::add (tree held)
{
  if (web.insert (held).second)
    pending.push_back (held);
}

/* "if (x > m) m = x", "m = m > x ? m : x", and "b = b && x" with its jump.  */
bool
reduction_matcher::follow_test (tree held, gcond *test)
{
  choice chosen (model, test, held);
  if (chosen.store)
    return false;
  reduction_op found = chosen.logical_operator ();
  if (!found)
    {
      found = chosen.extreme_operator ();
      nans = found ? std::max (nans, chosen.nans ()) : nans;
    }
  if (!found)
    return false;
  for (gphi *merge : chosen.merges)
    {
      add (gimple_phi_result (merge));
      /* An operand that decides a logical operator may come from anywhere.  */
      for (edge in : merge->bb->preds)
        {
          tree value = PHI_ARG_DEF_FROM_EDGE (merge, in);
          if (dominated_by_p (CDI_DOMINATORS, in->src, test->bb)
              || (found == REDUCE_AND && zerop (value))
              || (found == REDUCE_OR && integer_onep (value)))
            terms.insert ({ merge, in });
        }
    }
  return adopt (&op, found);
}

/* "b != 0" and "b == x" as values: the logical operators without a jump.  */
bool
reduction_matcher::follow_truth (tree held, gimple *test)
{
  tree_code code = gimple_assign_rhs_code (test);
  tree other = gimple_assign_rhs1 (test) == held ? gimple_assign_rhs2 (test)
                                                 : gimple_assign_rhs1 (test);
  add (gimple_assign_lhs (test));
  truth_tests.insert (test);
  if (code == NE_EXPR && zerop (other))
    return true;
  return TYPE_PRECISION (TREE_TYPE (held)) == 1
         && adopt (&op, code == EQ_EXPR ? REDUCE_EQV : REDUCE_NEQV);
}

/* Whether STMT, one of whose operands is 0 or 1, gives 0 or 1.  */
static bool
gives_truth (gimple *stmt)
{
  if (!is_gimple_assign (stmt))
    return false;
  auto is_truth = [] (tree value) {
    return TREE_CODE (value) == SSA_NAME
               ? is_truth_value (value)
               : integer_zerop (value) || integer_onep (value);
  };
  return is_truth (gimple_assign_lhs (stmt))
         || gimple_assign_rhs_code (stmt) == BIT_AND_EXPR
         || (gimple_assign_rhs2 (stmt) && is_truth (gimple_assign_rhs1 (stmt))
             && is_truth (gimple_assign_rhs2 (stmt)));
}

bool
reduction_matcher::follow (tree held, gimple *user)
{
  if (user == phi || !model.encloses (loop, model.home (user->bb)))
    return true;
  /* Another value that the loop carries would depend on this one.  */
  if (user->bb == phi->bb && is_a<gphi *> (user))
    return false;
  if (slice && !slice->count (user))
    return is_read = true;
  if (gcond *test = dyn_cast<gcond *> (user))
    return follow_test (held, test);
  if (is_a<gphi *> (user))
    {
      add (gimple_phi_result (user));
      return true;
    }
  tree result = gimple_get_lhs (user);
  if (!result || TREE_CODE (result) != SSA_NAME)
    return false;
  tree_code code
      = is_gimple_assign (user) ? gimple_assign_rhs_code (user) : ERROR_MARK;
  if (code == EQ_EXPR || code == NE_EXPR)
    return follow_truth (held, user);

  /* Once it is a truth value, the bitwise operators are the logical ones.  */
  bool is_truth = is_truth_value (held);
  if (is_truth && (converts (user) || code == COMPLEX_EXPR || code == SSA_NAME))
    {
      add (result);
      return true;
    }
  if (TREE_CODE (TREE_TYPE (held)) == BOOLEAN_TYPE
      || (is_truth && op >= REDUCE_AND))
    {
      reduction_op found = operator_of (user);
      if (!found || !gives_truth (user))
        return false;
      add (result);
      return adopt (&op, found == REDUCE_BIT_XOR ? REDUCE_NEQV
                         : found == REDUCE_BIT_OR || found == REDUCE_MAX
                             ? REDUCE_OR
                         : found == REDUCE_ADD ? REDUCE_NONE
                                               : REDUCE_AND);
    }
  if (!continues_reduction (user, held, type, &op))
    return false;
  add (result);
  return true;
}

/* Whether NAME takes exactly one running value, or only such values.  */
bool
reduction_matcher::is_consistent (tree held)
{
  gimple *stmt = SSA_NAME_DEF_STMT (held);
  if (stmt == phi)
    return true;
  unsigned inside = 0;
  ssa_op_iter at;
  use_operand_p use;
  if (gphi *merge = dyn_cast<gphi *> (stmt))
    {
      for (edge in : merge->bb->preds)
        inside += web.count (PHI_ARG_DEF_FROM_EDGE (merge, in))
                  || terms.count ({ merge, in });
      is_reset |= inside < gimple_phi_num_args (merge);
      return true;
    }
  FOR_EACH_SSA_USE_OPERAND (use, stmt, at, SSA_OP_USE)
    inside += web.count (USE_FROM_PTR (use));
  /* A test for truth loses the value, which only a logical operator allows. */
  return inside == 1
         && (!truth_tests.count (stmt) || op >= REDUCE_AND
             || TREE_CODE (type) == BOOLEAN_TYPE);
}

bool
reduction_matcher::match ()
{
  add (gimple_phi_result (phi));
  bool holds = true;
  while (holds && !pending.empty ())
    {
      tree held = pending.front ();
      pending.erase (pending.begin ());
      for_each_use (
          held, [&] (gimple *user) { holds = holds && follow (held, user); });
    }
  edge latch = loop_latch_edge (model.loops[loop].gcc);
  tree next = PHI_ARG_DEF_FROM_EDGE (phi, latch);
  is_reset = !web.count (next);
  if (!holds || (is_reset && op) || (POINTER_TYPE_P (type) && !slice))
    return false;
  /* GCC folds "x || p" to "(x | p) != 0", and "x && true" to nothing.  */
  if (!truth_tests.empty () && (!op || op == REDUCE_BIT_OR) && !is_reset
      && is_truth_value (next))
    op = REDUCE_OR;
  else if (!op && !slice && reduction_applies (REDUCE_ADD, type))
    op = REDUCE_ADD;
  for (tree held : web)
    if (!is_consistent (held)
        || (!slice && model.used_outside (held, loop)
            && held != gimple_phi_result (phi) && held != next))
      return false;
  if (is_reset && (!slice || !terms.empty ()))
    return false;
  /* A value that is only handed on has to stay as it is.  */
  if (!op)
    return slice && std::all_of (web.begin (), web.end (), [] (tree held) {
             return is_a<gphi *> (SSA_NAME_DEF_STMT (held));
           });
  /* C adds to a bool by way of int, which makes the sum an "or" unless a term
     is negative.  That takes the user's word.  */
  return TREE_CODE (type) != BOOLEAN_TYPE || op >= REDUCE_AND
         || (op == REDUCE_ADD && model.loops[loop].directive);
}

gimple *
end_of_update (region_model &model, carried *update)
{
  tree value = update->name, type = TREE_TYPE (value);
  reduction_op *op = &update->op;
  while (true)
    {
      update->web.insert (value);
      std::vector<gimple *> users;
      for_each_use (value, [&] (gimple *user) { users.push_back (user); });
      if (users.size () == 2 && is_a<gcond *> (users[1]))
        std::swap (users[0], users[1]);
      if (users.empty () || users.size () > 2)
        return NULL;
      gimple *user = users[0];
      if (gcond *test = dyn_cast<gcond *> (user))
        {
          choice chosen (model, test, value);
          if (!adopt (op, chosen.extreme_operator ()))
            return NULL;
          update->nans = std::max (update->nans, chosen.nans ());
          if (chosen.store)
            return users.size () == 1 ? chosen.store : NULL;
          if (users.back () != chosen.merges.back ()
              || chosen.merges.size () != 1
              || get_immediate_dominator (CDI_DOMINATORS, users.back ()->bb)
                     != test->bb)
            return NULL;
          user = users.back ();
        }
      else if (users.size () != 1 || user->bb != SSA_NAME_DEF_STMT (value)->bb)
        return NULL;
      else if (gimple_store_p (user))
        return *op && gimple_assign_single_p (user)
                       && gimple_assign_rhs1 (user) == value
                   ? user
                   : NULL;
      else if (!continues_reduction (user, value, type, op))
        return NULL;
      value = result_of (user);
    }
}

/* Mark each pair "old = x; ...; x = old op y" where OLD has no other use.  */
void
region_model::find_updates ()
{
  for (size_t index = 0; index < accesses.size (); index++)
    {
      region_access &load = accesses[index];
      tree value = gimple_get_lhs (load.stmt);
      if (load.role != ROLE_READ || !load.ref || !value
          || TREE_CODE (value) != SSA_NAME || !gimple_assign_load_p (load.stmt))
        continue;
      carried update = { value, REDUCE_NONE, {} };
      update.base = load.base;
      gimple *end = end_of_update (*this, &update);
      int store = end ? find_access (end, gimple_get_lhs (end)) : -1;
      bool holds
          = store >= 0 && operand_equal_p (accesses[store].ref, load.ref, 0)
            && !POINTER_TYPE_P (TREE_TYPE (value)) && is_commutative (update);
      /* The store would undo an update that comes between.  */
      for (int other = (int)index; other < store; other++)
        holds
            &= accesses[other].base != load.base || !accesses[other].writes ();
      if (!holds)
        continue;
      load.update = accesses[store].update = update.op;
      load.nans = accesses[store].nans = update.nans;
      load.may_overflow = accesses[store].may_overflow = may_overflow (update);
      if (load.may_overflow)
        note_steps (update, (int)index);
    }
}
