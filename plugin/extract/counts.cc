/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find each loop's induction variables and its trip count.

   GCC's own analysis gives up where it cannot rule out overflow or a changing
   bound.  Here a bound is steady if no store can change it, and the count is an
   expression that can be evaluated before the loop.  */

#include "extract/region-model.h"
#include "extract/trips.h"

static tree
word_operation (tree_code code, tree left, tree right)
{
  return fold_build2 (code, long_integer_type_node, left, right);
}

/* How often a test is made that lets a loop go on PASSES times.  */
static tree
one_more (tree passes)
{
  tree type = TREE_TYPE (passes);
  return word_operation (
      PLUS_EXPR, word_operation (MAX_EXPR, passes, build_zero_cst (type)),
      build_one_cst (type));
}

/* VALUE as a signed step: adding 0xffffffff to an unsigned int subtracts 1.  */
static tree
as_step (tree value)
{
  return fold_convert (
      long_integer_type_node,
      fold_convert (signed_type_for (TREE_TYPE (value)), value));
}

/* VALUE less PHI, if that is the same in every iteration of LOOP; or null.  */
tree
region_model::step_of (tree value, gphi *phi, int loop)
{
  tree result = gimple_phi_result (phi);
  if (value == result)
    return build_zero_cst (long_integer_type_node);
  if (TREE_CODE (value) != SSA_NAME || !defined_in (value, loop)
      || !(INTEGRAL_TYPE_P (TREE_TYPE (value))
           || POINTER_TYPE_P (TREE_TYPE (value)))
      || TYPE_PRECISION (TREE_TYPE (value))
             < TYPE_PRECISION (TREE_TYPE (result)))
    return NULL_TREE;

  gimple *stmt = SSA_NAME_DEF_STMT (value);
  int inner = is_a<gphi *> (stmt) ? headed_by (stmt->bb) : 0;
  if (inner && inner != loop && loops[inner].count && loops[inner].top_tested)
    for (const induction &each : loops[inner].inductions)
      if (each.phi == stmt && !varies_in (each.step, loop)
          && !varies_in (loops[inner].count, loop))
        {
          /* The value that a whole inner loop leaves.  */
          tree before
              = step_of (PHI_ARG_DEF_FROM_EDGE (
                             stmt, loop_preheader_edge (loops[inner].gcc)),
                         phi, loop);
          tree count = word_operation (MAX_EXPR, loops[inner].count,
                                       build_zero_cst (long_integer_type_node));
          return before ? word_operation (
                     PLUS_EXPR, before,
                     word_operation (MULT_EXPR, count, each.step))
                        : NULL_TREE;
        }

  /* Where branches end a body, each of them may hand on the next value.  */
  if (is_a<gphi *> (stmt) && !inner && home (stmt->bb) == loop
      && !(stmt->bb->flags & BB_IRREDUCIBLE_LOOP))
    {
      tree step = step_of (gimple_phi_arg_def (stmt, 0), phi, loop);
      for (unsigned index = 1; step && index < gimple_phi_num_args (stmt);
           index++)
        {
          tree other = step_of (gimple_phi_arg_def (stmt, index), phi, loop);
          if (!other || !operand_equal_p (step, other, 0))
            return NULL_TREE;
        }
      return step;
    }

  tree pure = is_gimple_assign (stmt) || single_pred_p (stmt->bb)
                  ? definition (value)
                  : NULL_TREE;
  if (!pure || TREE_CODE (pure) == SSA_NAME)
    return pure ? step_of (pure, phi, loop) : NULL_TREE;
  if (CONVERT_EXPR_P (pure))
    return step_of (TREE_OPERAND (pure, 0), phi, loop);

  tree_code code = TREE_CODE (pure);
  tree left, right;
  if (code == ADDR_EXPR)
    left = split_address (TREE_OPERAND (pure, 0), &right);
  else if (code == PLUS_EXPR || code == POINTER_PLUS_EXPR || code == MINUS_EXPR)
    left = TREE_OPERAND (pure, 0), right = TREE_OPERAND (pure, 1);
  else
    return NULL_TREE;
  if (code == PLUS_EXPR && varies_in (right, loop))
    std::swap (left, right);
  /* Steps are added up in a long.  */
  if (TYPE_PRECISION (TREE_TYPE (result)) > 64
      && (TREE_CODE (right) != INTEGER_CST
          || wi::min_precision (wi::to_wide (right), SIGNED) > 24))
    return NULL_TREE;
  tree before = varies_in (right, loop) ? NULL_TREE : step_of (left, phi, loop);
  return before ? word_operation (code == MINUS_EXPR ? MINUS_EXPR : PLUS_EXPR,
                                  before, as_step (right))
                : NULL_TREE;
}

/* VALUE at LOOP's first test, if it then grows by *STEP each time; or null.  */
tree
region_model::at_first_test (tree value, int loop, tree *step)
{
  if (CONVERT_EXPR_P (value))
    {
      tree first = at_first_test (TREE_OPERAND (value, 0), loop, step);
      return first ? build1 (NOP_EXPR, TREE_TYPE (value), first) : NULL_TREE;
    }
  if (TREE_CODE (value) != SSA_NAME)
    return NULL_TREE;
  for (const induction &each : loops[loop].inductions)
    if (value == gimple_phi_result (each.phi))
      {
        *step = each.step;
        return PHI_ARG_DEF_FROM_EDGE (each.phi,
                                      loop_preheader_edge (loops[loop].gcc));
      }
  tree pure = defined_in (value, loop) ? definition (value) : NULL_TREE;
  if (!pure || !EXPR_P (pure))
    return pure ? at_first_test (pure, loop, step) : NULL_TREE;

  tree_code code = TREE_CODE (pure);
  bool is_sum
      = code == PLUS_EXPR || code == POINTER_PLUS_EXPR || code == MINUS_EXPR;
  if (!is_sum && !CONVERT_EXPR_P (pure))
    return NULL_TREE;
  tree moving = TREE_OPERAND (pure, 0);
  tree fixed = is_sum ? TREE_OPERAND (pure, 1) : NULL_TREE;
  if (code == PLUS_EXPR && varies_in (fixed, loop))
    std::swap (moving, fixed);
  tree first
      = varies_in (fixed, loop) ? NULL : at_first_test (moving, loop, step);
  if (!first)
    return NULL_TREE;
  return is_sum ? build2 (code, TREE_TYPE (pure), first, fixed)
                : build1 (NOP_EXPR, TREE_TYPE (pure), first);
}

/* "(double) i < x" as a comparison of integers, or null.  */
static tree
integer_comparison (tree_code code, tree left, tree right)
{
  auto converted = [] (tree value) {
    gimple *stmt
        = TREE_CODE (value) == SSA_NAME ? SSA_NAME_DEF_STMT (value) : NULL;
    return stmt && is_gimple_assign (stmt)
                   && gimple_assign_rhs_code (stmt) == FLOAT_EXPR
               ? gimple_assign_rhs1 (stmt)
               : NULL_TREE;
  };
  if (!converted (left))
    std::swap (left, right), code = swap_tree_comparison (code);
  tree index = converted (left), word = long_integer_type_node;
  if (!index || (code != LT_EXPR && code != LE_EXPR)
      || TYPE_PRECISION (TREE_TYPE (left)) < 64)
    return NULL_TREE;
  /* An infinite bound, or a NaN, has no integer near it.  */
  tree type = TREE_TYPE (right),
       far = build_real_from_int_cst (
           type, build_int_cst (word, HOST_WIDE_INT_1 << 52));
  tree low = fold_build1 (NEGATE_EXPR, type, far);
  right = fold_build3 (COND_EXPR, type,
                       fold_build2 (GT_EXPR, boolean_type_node, right, low),
                       fold_build2 (MIN_EXPR, type, right, far), low);
  tree whole = fold_build1 (FIX_TRUNC_EXPR, word, right);
  tree is_in = fold_build2 (code, boolean_type_node,
                            fold_build1 (FLOAT_EXPR, type, whole), right);
  return build2 (LT_EXPR, boolean_type_node, build1 (NOP_EXPR, word, index),
                 word_operation (PLUS_EXPR, whole, fold_convert (word, is_in)));
}

/* The comparison under which TEST stays in the loop that EXIT leaves, seen
   through markers and tests of truth values.  */
static tree
staying_condition (region_model &model, gcond *test, edge exit)
{
  bool negated = exit->flags & EDGE_TRUE_VALUE;
  tree_code code = gimple_cond_code (test);
  tree left = gimple_cond_lhs (test), right = gimple_cond_rhs (test);
  while ((code == NE_EXPR || code == EQ_EXPR) && integer_zerop (right))
    {
      tree inner = left;
      bool inverted = code == EQ_EXPR;
      while (inner && !COMPARISON_CLASS_P (inner))
        if (CONVERT_EXPR_P (inner))
          inner = TREE_OPERAND (inner, 0);
        else if (TREE_CODE (inner) == BIT_NOT_EXPR
                 && TYPE_PRECISION (TREE_TYPE (inner)) == 1)
          inner = TREE_OPERAND (inner, 0), inverted = !inverted;
        else if (TREE_CODE (inner) != SSA_NAME)
          inner = NULL_TREE;
        else if (marker_of (SSA_NAME_DEF_STMT (inner)) == MARKER_LOOP)
          inner = gimple_call_arg (SSA_NAME_DEF_STMT (inner), 0);
        else
          inner = model.definition (inner);
      if (!inner)
        break;
      negated ^= inverted;
      code = TREE_CODE (inner);
      left = TREE_OPERAND (inner, 0), right = TREE_OPERAND (inner, 1);
    }
  if (SCALAR_FLOAT_TYPE_P (TREE_TYPE (left)))
    return negated ? NULL_TREE : integer_comparison (code, left, right);
  if (!INTEGRAL_TYPE_P (TREE_TYPE (left)) && !POINTER_TYPE_P (TREE_TYPE (left)))
    return NULL_TREE;
  return build2 (negated ? invert_tree_comparison (code, false) : code,
                 boolean_type_node, left, right);
}

/* Whether INDEX counts a loop that gfortran has made of array syntax.  */
static bool
is_array_counter (tree index)
{
  tree name
      = TREE_CODE (index) == SSA_NAME ? SSA_NAME_IDENTIFIER (index) : NULL;
  return name && startswith (IDENTIFIER_POINTER (name), "S.");
}

/* Whether EXIT's test comes before all of an iteration's work, or after it.  */
bool
region_model::classify_test (int index, edge exit)
{
  region_loop &loop = loops[index];
  bool work_before = false, work_after = false;
  for (basic_block block : loop.blocks)
    {
      if (is_dead_end (block))
        continue;
      bool is_after = block != exit->src
                      && dominated_by_p (CDI_DOMINATORS, block, exit->src);
      bool &work = is_after ? work_after : work_before;
      work |= home (block) != index;
      for_each_stmt (block, [&] (gimple *stmt) {
        tree name = gimple_get_lhs (stmt);
        bool is_steady
            = name && TREE_CODE (name) == SSA_NAME && !varies_in (name, index);
        work |= has_effect (stmt)
                || (gimple_vuse (stmt) && !is_steady
                    && !gimple_clobber_p (stmt));
      });
    }
  /* Arithmetic alone can stand on either side, but a latch that is not empty
     belongs to the next iteration.  */
  bool empty_latch = single_pred_p (loop.gcc->latch)
                     && single_pred (loop.gcc->latch) == exit->src
                     && empty_block_p (loop.gcc->latch);
  loop.top_tested = !work_before && !empty_latch;
  return loop.top_tested || !work_after;
}

/* The test by which EXIT leaves LOOP, if each iteration makes it once.  */
static gcond *
test_of_each_iteration (region_model &model, int loop, edge exit)
{
  gcond *test = safe_dyn_cast<gcond *> (last_stmt_of (exit->src));
  return test && model.home (test->bb) == loop
                 && dominated_by_p (CDI_DOMINATORS,
                                    model.loops[loop].gcc->latch, test->bb)
                 && !(test->bb->flags & BB_IRREDUCIBLE_LOOP)
             ? test
             : NULL;
}

/* How often the test of EXIT lets the loop go on; null if that is not known. */
tree
region_model::passes_of (int index, edge exit)
{
  const region_loop &loop = loops[index];
  gcond *test = test_of_each_iteration (*this, index, exit);
  if (!test)
    return NULL_TREE;
  tree stays = staying_condition (*this, test, exit);
  if (!stays)
    return NULL_TREE;
  tree_code code = TREE_CODE (stays);
  tree moving = TREE_OPERAND (stays, 0), bound = TREE_OPERAND (stays, 1), step;
  if (varies_in (bound, index))
    {
      std::swap (moving, bound);
      code = swap_tree_comparison (code);
    }
  /* Two indices may close in on each other.  */
  tree other_step = NULL_TREE;
  if (varies_in (bound, index))
    bound = code == NE_EXPR ? NULL : at_first_test (bound, index, &other_step);
  tree first = bound ? at_first_test (moving, index, &step) : NULL_TREE;
  if (first && other_step)
    step = word_operation (MINUS_EXPR, step, other_step);
  if (other_step && first && TREE_CODE (step) != INTEGER_CST)
    return NULL_TREE;
  bool is_asserted
      = loop.directive && loop.directive->mode == CLAUSE_INDEPENDENT;
  return first ? times_true (*this, { code, first, bound, step, is_asserted,
                                      is_array_counter (moving) })
               : NULL_TREE;
}

void
region_model::find_bound (int index)
{
  region_loop &loop = loops[index];
  for (edge exit : exits_of (index))
    if (!loop.bound && (loop.bound = passes_of (index, exit)))
      loop.bounding_exit = exit;
}

/* Whether GCC has found that the test of a loop's directive never takes
   EXIT.  */
static bool
is_never_taken (edge exit)
{
  gcond *test = as_a<gcond *> (last_stmt_of (exit->src));
  tree hidden = gimple_cond_lhs (test);
  if (TREE_CODE (hidden) != SSA_NAME
      || marker_of (SSA_NAME_DEF_STMT (hidden)) != MARKER_LOOP)
    return false;
  tree holds = fold_binary (gimple_cond_code (test), boolean_type_node,
                            gimple_call_arg (SSA_NAME_DEF_STMT (hidden), 0),
                            gimple_cond_rhs (test));
  return holds
         && (exit->flags & EDGE_TRUE_VALUE ? integer_zerop (holds)
                                           : integer_onep (holds));
}

/* The iterations up to one that surely ends the program; or null.  */
tree
region_model::count_to_dead_end (int index)
{
  for (basic_block block : loops[index].blocks)
    for (edge out : block->succs)
      if (!is_dead_end (block) && is_dead_end (out->dest))
        if (tree passes = passes_of (index, out))
          return one_more (passes);
  return NULL_TREE;
}

void
region_model::find_counts (int index)
{
  region_loop &loop = loops[index];
  for_each_phi (loop.gcc->header, [&] (gphi *phi) {
    tree next = PHI_ARG_DEF_FROM_EDGE (phi, loop_latch_edge (loop.gcc));
    tree type = TREE_TYPE (next);
    if (TREE_CODE (type) != BOOLEAN_TYPE
        && (INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type)))
      if (tree step = step_of (next, phi, index))
        loop.inductions.push_back ({ phi, step });
  });

  std::vector<edge> exits = exits_of (index);
  gimple *last = exits.empty () ? NULL : last_stmt_of (exits[0]->src);
  loop.location = LOCATION_LOCUS (loop.directive ? loop.directive->location
                                  : last         ? gimple_location (last)
                                                 : UNKNOWN_LOCATION);
  loop.culprit = exits.size () > 1 ? last_stmt_of (exits[1]->src) : NULL;
  if (exits.size () > 1)
    return find_bound (index);
  if (exits.empty () || !test_of_each_iteration (*this, index, exits[0])
      || !classify_test (index, exits[0]))
    return;

  tree count = passes_of (index, exits[0]);
  if (count && !loop.top_tested)
    count = one_more (count);
  else if (!count && loop.top_tested && is_never_taken (exits[0]))
    count = count_to_dead_end (index);

  /* The test at the bottom relies on one before the loop.  */
  tree entered = count && !loop.top_tested && loop.parent
                     ? entry_condition (index)
                     : NULL;
  loop.may_count_early = count && loop.top_tested;
  if (entered && !varies_in (entered, loop.parent))
    {
      count = word_operation (MULT_EXPR, entered, count);
      loop.may_count_early = true;
    }
  loop.count = count;
  loop.exit = count ? exits[0] : NULL;
}
