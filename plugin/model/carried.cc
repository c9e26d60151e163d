/* Classify the scalars that a loop carries from one iteration to the next.

   Each is an induction variable, a reduction, a value of which only the last
   assignment counts, or a recurrence, which keeps the loop sequential.  */

#include "model/region-model.h"
#include "region/operators.h"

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
    case MINUS_EXPR:
      return REDUCE_ADD;
    case MULT_EXPR:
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

bool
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
  if (!found || !reduction_applies (found, type))
    return false;
  bool is_call = is_gimple_call (stmt);
  tree left = is_call ? gimple_call_arg (stmt, 0) : gimple_assign_rhs1 (stmt);
  tree right = is_call ? gimple_call_arg (stmt, 1) : gimple_assign_rhs2 (stmt);
  if (left == right
      || (!is_call && gimple_assign_rhs_code (stmt) == MINUS_EXPR
          && right == running))
    return false;
  /* A wider maximum would be cut on the way back.  */
  if ((found == REDUCE_MAX || found == REDUCE_MIN) && INTEGRAL_TYPE_P (type)
      && !types_compatible_p (type, TREE_TYPE (result)))
    return false;
  return adopt (op, found);
}

static bool
converts (gimple *stmt)
{
  return gimple_assign_cast_p (stmt)
         || (is_gimple_assign (stmt)
             && gimple_assign_rhs_code (stmt) == FLOAT_EXPR);
}

/* Whether NAME is known to be 0 or 1.  */
static bool
is_truth_value (tree name)
{
  gimple *stmt = SSA_NAME_DEF_STMT (name);
  return TREE_CODE (TREE_TYPE (name)) == BOOLEAN_TYPE
         || (converts (stmt)
             && TREE_CODE (gimple_assign_rhs1 (stmt)) == SSA_NAME
             && is_truth_value (gimple_assign_rhs1 (stmt)));
}

/* Follows one header PHI forwards through a loop.  */
class reduction_matcher
{
public:
  reduction_matcher (region_model &model, int loop, gphi *phi)
      : model (model), loop (loop), phi (phi),
        type (TREE_TYPE (gimple_phi_result (phi)))
  {
  }
  bool match ();

  reduction_op op = REDUCE_NONE;
  std::set<tree> web;

private:
  bool follow (tree name, gimple *user);
  bool follow_test (tree name, gcond *test);
  bool follow_truth (tree name, gimple *test);
  bool is_consistent (tree name);
  void add (tree name);

  region_model &model;
  int loop;
  gphi *phi;
  tree type;
  std::vector<tree> pending;
  std::set<gimple *> settled; /* PHIs that may take values from elsewhere.  */
};

void
reduction_matcher::add (tree name)
{
  if (web.insert (name).second)
    pending.push_back (name);
}

/* The PHIs where TEST's arms join, if the arms do nothing but compute them.  */
static std::vector<gphi *>
selected_phis (region_model &model, gcond *test)
{
  std::vector<gphi *> phis;
  basic_block join = model.join (test->bb);
  if (!join || model.headed_by (join) || join->index == EXIT_BLOCK)
    return phis;
  bool is_quiet = true;
  auto_vec<basic_block> arms
      = get_all_dominated_blocks (CDI_DOMINATORS, test->bb);
  for (basic_block block : arms)
    if (block != test->bb && !dominated_by_p (CDI_DOMINATORS, block, join))
      for_each_stmt (block,
                     [&] (gimple *stmt) { is_quiet &= !has_effect (stmt); });
  if (is_quiet)
    for_each_phi (join, [&] (gphi *each) { phis.push_back (each); });
  return phis;
}

/* The one value that PHI has on the paths through OUT, or null.  */
static tree
value_along (gphi *phi, edge out)
{
  tree value = NULL_TREE;
  for (edge in : phi->bb->preds)
    if (in == out
        || (out->dest != phi->bb && single_pred_p (out->dest)
            && dominated_by_p (CDI_DOMINATORS, in->src, out->dest)))
      {
        if (value && value != PHI_ARG_DEF_FROM_EDGE (phi, in))
          return NULL_TREE;
        value = PHI_ARG_DEF_FROM_EDGE (phi, in);
      }
  return value;
}

/* Whether PHI gets anything but one value from the paths through TEST.  */
static bool
depends_on (gphi *phi, gcond *test)
{
  tree first = value_along (phi, EDGE_SUCC (test->bb, 0));
  return !first || first != value_along (phi, EDGE_SUCC (test->bb, 1));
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

/* "if (x > m) m = x", "m = m > x ? m : x", and "b = b && x" with its jump.  */
bool
reduction_matcher::follow_test (tree name, gcond *test)
{
  tree_code code = gimple_cond_code (test);
  tree other = gimple_cond_rhs (test);
  if (other == name)
    {
      other = gimple_cond_lhs (test);
      code = swap_tree_comparison (code);
    }
  gphi *chosen = NULL;
  for (gphi *each : selected_phis (model, test))
    if (depends_on (each, test))
      {
        if (chosen)
          return false;
        chosen = each;
      }
  if (!chosen)
    return false;

  edge if_true, if_false;
  extract_true_false_edges_from_block (test->bb, &if_true, &if_false);
  tree yes = value_along (chosen, if_true), no = value_along (chosen, if_false);
  if (code == EQ_EXPR || code == LT_EXPR || code == LE_EXPR)
    std::swap (yes, no);

  /* YES is now the value where NAME is the greater, or is true.  */
  reduction_op found = REDUCE_NONE;
  if ((code == NE_EXPR || code == EQ_EXPR) && integer_zerop (other))
    {
      if (no && integer_zerop (no))
        found = REDUCE_AND;
      else if (yes && integer_onep (yes))
        found = REDUCE_OR;
      for (unsigned index = 0; index < gimple_phi_num_args (chosen); index++)
        {
          tree value = gimple_phi_arg_def (chosen, index);
          if (!integer_zerop (value) && !integer_onep (value)
              && !(TREE_CODE (value) == SSA_NAME && is_truth_value (value)))
            return false;
        }
    }
  else if (code >= LT_EXPR && code <= GE_EXPR && yes && no)
    {
      if (web.count (yes) && same_value (yes, name) && same_value (no, other))
        found = REDUCE_MAX;
      else if (web.count (no) && same_value (no, name)
               && same_value (yes, other))
        found = REDUCE_MIN;
      for (edge in : chosen->bb->preds)
        if (!dominated_by_p (CDI_DOMINATORS, in->src, test->bb)
            && !web.count (PHI_ARG_DEF_FROM_EDGE (chosen, in)))
          return false;
    }
  settled.insert (chosen);
  add (gimple_phi_result (chosen));
  return adopt (&op, found);
}

/* "b != 0" and "b == x" as values: the logical operators without a jump.  */
bool
reduction_matcher::follow_truth (tree name, gimple *test)
{
  tree_code code = gimple_assign_rhs_code (test);
  tree other = gimple_assign_rhs1 (test) == name ? gimple_assign_rhs2 (test)
                                                 : gimple_assign_rhs1 (test);
  add (gimple_assign_lhs (test));
  settled.insert (test);
  if (code == NE_EXPR && zerop (other))
    return true;
  return TYPE_PRECISION (TREE_TYPE (name)) == 1
         && adopt (&op, code == EQ_EXPR ? REDUCE_EQV : REDUCE_NEQV);
}

bool
reduction_matcher::follow (tree name, gimple *user)
{
  if (user == phi || !model.encloses (loop, model.home (user->bb)))
    return true;
  if (gcond *test = dyn_cast<gcond *> (user))
    return follow_test (name, test);
  if (is_a<gphi *> (user))
    {
      add (gimple_phi_result (user));
      return true;
    }
  tree result = gimple_get_lhs (user);
  tree_code code
      = is_gimple_assign (user) ? gimple_assign_rhs_code (user) : ERROR_MARK;
  if (code == EQ_EXPR || code == NE_EXPR)
    return follow_truth (name, user);

  /* Once it is a truth value, the bitwise operators are the logical ones.  */
  bool is_truth = is_truth_value (name);
  if (is_truth && (converts (user) || code == COMPLEX_EXPR))
    {
      add (result);
      return true;
    }
  if (TREE_CODE (TREE_TYPE (name)) == BOOLEAN_TYPE
      || (is_truth && op >= REDUCE_AND))
    {
      reduction_op found = operator_of (user);
      if (!found)
        return false;
      add (result);
      return adopt (&op, found == REDUCE_BIT_XOR ? REDUCE_NEQV
                         : found == REDUCE_BIT_OR || found == REDUCE_MAX
                             ? REDUCE_OR
                         : found == REDUCE_ADD ? REDUCE_NONE
                                               : REDUCE_AND);
    }
  if (!continues_reduction (user, name, type, &op))
    return false;
  add (result);
  return true;
}

/* Whether NAME takes exactly one running value, or only such values.  */
bool
reduction_matcher::is_consistent (tree name)
{
  gimple *stmt = SSA_NAME_DEF_STMT (name);
  if (stmt == phi)
    return true;
  unsigned inside = 0, total = 0;
  ssa_op_iter at;
  use_operand_p use;
  if (gphi *merge = dyn_cast<gphi *> (stmt))
    {
      for (; total < gimple_phi_num_args (merge); total++)
        inside += web.count (gimple_phi_arg_def (merge, total));
      return inside == total || settled.count (stmt);
    }
  FOR_EACH_SSA_USE_OPERAND (use, stmt, at, SSA_OP_USE)
    inside += web.count (USE_FROM_PTR (use));
  /* A test for truth loses the value, which only a logical operator allows. */
  return inside == 1
         && (!settled.count (stmt) || op >= REDUCE_AND
             || TREE_CODE (type) == BOOLEAN_TYPE);
}

bool
reduction_matcher::match ()
{
  add (gimple_phi_result (phi));
  bool holds = true;
  while (holds && !pending.empty ())
    {
      tree name = pending.front ();
      pending.erase (pending.begin ());
      for_each_use (
          name, [&] (gimple *user) { holds = holds && follow (name, user); });
    }
  edge latch = loop_latch_edge (model.loops[loop].gcc);
  if (!holds || !op || !web.count (PHI_ARG_DEF_FROM_EDGE (phi, latch)))
    return false;
  for (tree name : web)
    if (!is_consistent (name)
        || (model.used_outside (name, loop) && name != gimple_phi_result (phi)
            && name != PHI_ARG_DEF_FROM_EDGE (phi, latch)))
      return false;
  /* C adds to a bool by way of int, which makes the sum an "or".  */
  return TREE_CODE (type) != BOOLEAN_TYPE || op >= REDUCE_AND
         || op == REDUCE_ADD;
}

/* The PHIs through which PHI's value may reach the next iteration unchanged. */
static std::set<tree>
passing_web (region_model &model, int loop, gphi *phi)
{
  std::set<tree> web = { gimple_phi_result (phi) };
  std::function<void (tree)> visit = [&] (tree name) {
    if (TREE_CODE (name) != SSA_NAME || !model.defined_in (name, loop))
      return;
    gphi *merge = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (name));
    if (merge
        && (!model.headed_by (merge->bb) || model.home (merge->bb) != loop)
        && web.insert (name).second)
      for (unsigned index = 0; index < gimple_phi_num_args (merge); index++)
        visit (gimple_phi_arg_def (merge, index));
  };
  visit (PHI_ARG_DEF_FROM_EDGE (phi, loop_latch_edge (model.loops[loop].gcc)));

  /* Keep those that the old value can reach.  */
  std::set<tree> reached;
  std::function<void (tree)> spread = [&] (tree name) {
    if (web.count (name) && reached.insert (name).second)
      for_each_use (name, [&] (gimple *user) {
        if (is_a<gphi *> (user))
          spread (gimple_phi_result (user));
      });
  };
  spread (gimple_phi_result (phi));
  return reached;
}

/* Whether every iteration computes VALUE from the value of PHI.  */
static bool
always_computed_from (region_model &model, int loop, tree value, gphi *phi,
                      std::map<tree, bool> &known)
{
  if (TREE_CODE (value) != SSA_NAME || !model.defined_in (value, loop))
    return false;
  gimple *stmt = SSA_NAME_DEF_STMT (value);
  if (stmt == phi || (is_a<gphi *> (stmt) && stmt->bb == phi->bb))
    return stmt == phi;
  if (known.count (value))
    return known[value];
  bool is_merge = known[value] = is_a<gphi *> (stmt), result = is_merge;
  ssa_op_iter at;
  use_operand_p use;
  if (is_merge)
    for (unsigned index = 0; index < gimple_phi_num_args (stmt); index++)
      result &= always_computed_from (
          model, loop, gimple_phi_arg_def (stmt, index), phi, known);
  else
    FOR_EACH_SSA_USE_OPERAND (use, stmt, at, SSA_OP_USE)
      result
          |= always_computed_from (model, loop, USE_FROM_PTR (use), phi, known);
  return known[value] = result;
}

void
region_model::find_results (int index)
{
  region_loop &loop = loops[index];
  edge latch = loop_latch_edge (loop.gcc);
  bool promised = loop.directive && loop.directive->mode == CLAUSE_INDEPENDENT;
  std::set<tree> known;
  auto is_needed = [&] (tree name) {
    bool found = used_outside (name, index);
    for_each_use (name, [&] (gimple *user) {
      found |= loop.top_tested && !is_a<gphi *> (user)
               && dominated_by_p (CDI_DOMINATORS, loop.exit->src, user->bb);
    });
    return found;
  };

  for_each_phi (loop.gcc->header, [&] (gphi *phi) {
    tree name = gimple_phi_result (phi),
         next = PHI_ARG_DEF_FROM_EDGE (phi, latch);
    known.insert (next);
    auto stepped = std::find_if (
        loop.inductions.begin (), loop.inductions.end (),
        [&] (const induction &each) { return each.phi == phi; });
    reduction_matcher matcher (*this, index, phi);
    if (matcher.match () && (loop.top_tested || !used_outside (name, index)))
      {
        /* A counter that nothing reads is a sum too, and gangs must share it.
         */
        if (stepped != loop.inductions.end ())
          loop.inductions.erase (stepped);
        loop.results.push_back ({ name, matcher.op, matcher.web });
        return;
      }
    if (stepped != loop.inductions.end ())
      return;

    /* A directive promises that no iteration reads what an earlier one left,
       but that cannot hold if each one does.  */
    std::set<tree> web = passing_web (*this, index, phi);
    std::map<tree, bool> memo;
    bool is_read = false;
    for (tree member : web)
      for_each_use (member, [&] (gimple *user) {
        is_read |= encloses (index, home (user->bb)) && user != phi
                   && !(is_a<gphi *> (user)
                        && web.count (gimple_phi_result (user)));
      });
    bool is_recurrence = always_computed_from (*this, index, next, phi, memo);
    if (is_read && (!promised || is_recurrence))
      {
        facts[index].obstacle = OBSTACLE_RECURRENCE;
        loop.culprit = phi;
      }
    else if (loop.top_tested
                 ? is_needed (name)
                 : TREE_CODE (next) == SSA_NAME && used_outside (next, index))
      loop.results.push_back ({ name, REDUCE_NONE, web });
  });
  if (loop.top_tested)
    return;

  auto note_last = [&] (gimple *stmt) {
    tree name = result_of (stmt);
    if (name && TREE_CODE (name) == SSA_NAME && !known.count (name)
        && variance (name) != INVARIANT && used_outside (name, index))
      {
        if (is_a<gphi *> (stmt) && stmt->bb == loop.gcc->header)
          {
            facts[index].obstacle = OBSTACLE_RECURRENCE;
            loop.culprit = stmt;
          }
        loop.results.push_back ({ name, REDUCE_NONE, {} });
      }
  };
  for (basic_block block : loop.blocks)
    {
      for_each_phi (block, note_last);
      for_each_stmt (block, note_last);
    }
}

reduction_op
region_model::reduction_behind (tree value, int *found)
{
  std::set<tree> seen;
  std::vector<tree> pending = { value };
  while (!pending.empty ())
    {
      tree name = pending.back ();
      pending.pop_back ();
      if (TREE_CODE (name) != SSA_NAME || !seen.insert (name).second)
        continue;
      for (size_t index = 1; index < loops.size (); index++)
        {
          *found = (int)index;
          if (!loops[index].directive
              || loops[index].directive->mode == CLAUSE_SEQ)
            continue;
          for (const carried &each : loops[index].results)
            if (each.op && each.web.count (name))
              return each.op;
        }
      if (gphi *merge = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (name)))
        for (unsigned index = 0; index < gimple_phi_num_args (merge); index++)
          pending.push_back (gimple_phi_arg_def (merge, index));
    }
  return REDUCE_NONE;
}
