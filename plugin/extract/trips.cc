/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Write the trip count of a loop as an expression.

   The usual count is a quotient of a difference, which the analysis can read.
   That is exact for an index of up to 32 bits.  One of 64 bits, or one that
   wraps, gets it only where that is proved to be enough.  */

#include "extract/trips.h"
#include "gcc/descriptor.h"

/* Only with strides this long can a loop get through 2^63 values.  */
static const HOST_WIDE_INT LONG_STRIDE = 1 << 24;

/* No loop gets here, from near zero, in short strides.  */
static const HOST_WIDE_INT FAR = HOST_WIDE_INT_1 << 62;

/* How far back a value's definitions are followed.  */
static const int DEPTH_LIMIT = 8;

static tree
in_type (tree type, tree_code code, tree left, tree right)
{
  return fold_build2 (code, type, fold_convert (type, left),
                      fold_convert (type, right));
}

static tree
with_sign (tree_code code, tree left, tree right)
{
  return in_type (long_integer_type_node, code, left, right);
}

static tree
without_sign (tree_code code, tree left, tree right)
{
  return in_type (long_unsigned_type_node, code, left, right);
}

/* Folding would make a test for overflow of some, which cannot be emitted.  */
static tree
holds (tree_code code, tree left, tree right)
{
  tree test = build2 (code, boolean_type_node, left,
                      fold_convert (TREE_TYPE (left), right));
  return TREE_CONSTANT (test) ? fold (test) : test;
}

/* VALUE if TEST holds, else 0.  The analysis takes this for a symbol, and does
   not read its unsigned arithmetic as that of whole numbers.  */
static tree
only_if (tree test, tree value)
{
  tree word = long_integer_type_node;
  return build2 (BIT_AND_EXPR, word, fold_convert (word, value),
                 build1 (NEGATE_EXPR, word, build1 (NOP_EXPR, word, test)));
}

/* The type of the index whose first value, perhaps promoted, is FIRST.  */
static tree
narrowest_type (tree first)
{
  tree type = TREE_TYPE (first);
  for (; CONVERT_EXPR_P (first); first = TREE_OPERAND (first, 0))
    if (TYPE_PRECISION (TREE_TYPE (TREE_OPERAND (first, 0)))
        < TYPE_PRECISION (type))
      type = TREE_TYPE (TREE_OPERAND (first, 0));
  return type;
}

/* Whether an index of TYPE may go past its end.  */
static bool
can_wrap (tree type)
{
  return INTEGRAL_TYPE_P (type)
         && (TYPE_UNSIGNED (type) || TYPE_PRECISION (type) < INT_TYPE_SIZE);
}

/* VALUE modulo 2 to the precision of TYPE, as an unsigned long.  */
static tree
reduced (tree value, tree type)
{
  return fold_convert (long_unsigned_type_node,
                       fold_convert (unsigned_type_for (type), value));
}

static bool
is_short_stride (tree step)
{
  return tree_fits_shwi_p (step)
         && absu_hwi (tree_to_shwi (step)) < LONG_STRIDE;
}

/* Whether VALUE is far from the ends of a 64-bit type.  An array's bounds are,
   and so is an index that has got there in short steps.  */
static bool
is_moderate (region_model &model, tree value, int depth = 0)
{
  tree type = TREE_TYPE (value);
  if (TREE_CODE (value) == INTEGER_CST)
    return tree_fits_shwi_p (value) && !(absu_hwi (tree_to_shwi (value)) >> 48);
  if (TYPE_PRECISION (type) < 64)
    return true;
  if (depth++ == DEPTH_LIMIT)
    return false;
  auto operand = [&] (int place) {
    return is_moderate (model, TREE_OPERAND (value, place), depth);
  };
  switch (TREE_CODE (value))
    {
    case SSA_NAME:
      {
        gimple *stmt = SSA_NAME_DEF_STMT (value);
        if (gimple_assign_load_p (stmt)
            && in_descriptor (gimple_assign_rhs1 (stmt)))
          return true;
        if (int loop = is_a<gphi *> (stmt) ? model.headed_by (stmt->bb) : 0)
          {
            class loop *around = model.loops[loop].gcc;
            tree first
                = PHI_ARG_DEF_FROM_EDGE (stmt, loop_preheader_edge (around));
            tree next = PHI_ARG_DEF_FROM_EDGE (stmt, loop_latch_edge (around));
            next
                = TREE_CODE (next) == SSA_NAME ? model.definition (next) : NULL;
            return next && TREE_CODE (next) == PLUS_EXPR
                   && TREE_OPERAND (next, 0) == value
                   && is_short_stride (TREE_OPERAND (next, 1))
                   && is_moderate (model, first, depth);
          }
        tree pure = model.definition (value);
        return pure && is_moderate (model, pure, depth);
      }
    CASE_CONVERT:
      return operand (0)
             && (!TYPE_UNSIGNED (type)
                 || TYPE_UNSIGNED (TREE_TYPE (TREE_OPERAND (value, 0))));
    case MINUS_EXPR:
      return !TYPE_UNSIGNED (type) && operand (0) && operand (1);
    case PLUS_EXPR:
    case MIN_EXPR:
    case MAX_EXPR:
      return operand (0) && operand (1);
    default:
      return false;
    }
}

/* The least k for which k * STEP is SPAN in the unsigned TYPE, if there is one.
   Newton's method inverts the odd part of STEP; each round doubles the five
   bits that it starts with.  */
static tree
modular_quotient (tree span, tree step, tree type)
{
  step = reduced (step, type);
  tree power = without_sign (BIT_AND_EXPR, step,
                             without_sign (MINUS_EXPR, size_zero_node, step));
  tree odd = without_sign (TRUNC_DIV_EXPR, step, power);
  tree inverse = without_sign (
      BIT_XOR_EXPR, without_sign (MULT_EXPR, odd, size_int (3)), size_int (2));
  for (unsigned bits = 5; bits < TYPE_PRECISION (type); bits *= 2)
    inverse
        = without_sign (MULT_EXPR, inverse,
                        without_sign (MINUS_EXPR, size_int (2),
                                      without_sign (MULT_EXPR, odd, inverse)));
  tree steps = without_sign (
      MULT_EXPR, without_sign (TRUNC_DIV_EXPR, span, power), inverse);
  return fold_convert (
      long_integer_type_node,
      without_sign (
          BIT_AND_EXPR, steps,
          without_sign (TRUNC_DIV_EXPR, TYPE_MAX_VALUE (type), power)));
}

/* TO less FROM, as a long.  */
static tree
distance (tree from, tree to)
{
  if (POINTER_TYPE_P (TREE_TYPE (from)))
    return build2 (POINTER_DIFF_EXPR, long_integer_type_node, to, from);
  return with_sign (MINUS_EXPR, to, from);
}

/* The count of a loop that goes from LOW to HIGH by STEP, or back, and must
   meet its bound.  */
static tree
times_unequal (tree low, tree high, tree step, tree index_type)
{
  bool is_wide = TYPE_PRECISION (index_type) >= 64;
  if (!INTEGRAL_TYPE_P (index_type) || (!is_wide && !can_wrap (index_type)))
    return with_sign (TRUNC_DIV_EXPR, distance (low, high), step);
  tree type = unsigned_type_for (index_type);
  tree span = can_wrap (index_type) || !is_short_stride (step)
                  ? in_type (type, MINUS_EXPR, high, low)
                  : distance (low, high);
  if (is_short_stride (step) && (is_wide || integer_pow2p (step)))
    return with_sign (TRUNC_DIV_EXPR, span, step);
  return modular_quotient (span, step, type);
}

/* How many of 0, STEP, 2 * STEP, ... are at most LAST; both are unsigned.  */
static tree
multiples_up_to (tree last, tree step)
{
  return with_sign (PLUS_EXPR, without_sign (TRUNC_DIV_EXPR, last, step),
                    integer_one_node);
}

/* The count of TEST, which goes up to its bound, or with IS_DOWN comes down
   from it, for any values.  An index that wraps may be stepping away from the
   bound instead, and then ends the loop by going past the other end of its
   type.  */
static tree
times_in_order (const loop_test &test, bool is_down, tree index_type)
{
  tree zero = integer_zero_node;
  tree last = without_sign (MINUS_EXPR,
                            without_sign (MINUS_EXPR, test.bound, test.first),
                            size_int (test.code == LT_EXPR));
  tree step = reduced (test.step, index_type);
  tree count = multiples_up_to (last, step);
  if (can_wrap (index_type) && TREE_CODE (test.step) != INTEGER_CST)
    {
      tree least = TYPE_MIN_VALUE (index_type),
           most = TYPE_MAX_VALUE (index_type);
      tree ahead = is_down ? without_sign (MINUS_EXPR, test.bound, least)
                           : without_sign (MINUS_EXPR, most, test.first);
      tree behind = is_down ? without_sign (MINUS_EXPR, most, test.bound)
                            : without_sign (MINUS_EXPR, test.first, least);
      tree back = reduced (without_sign (MINUS_EXPR, zero, step), index_type);
      count = build3 (COND_EXPR, long_integer_type_node,
                      holds (LE_EXPR,
                             fold_convert (long_unsigned_type_node, count),
                             without_sign (TRUNC_DIV_EXPR, ahead, step)),
                      count, multiples_up_to (behind, back));
    }
  return only_if (holds (test.code, test.first, test.bound), count);
}

/* Whether the index of TEST, as for times_in_order, may pass the end of its
   type and so miss the bound.  */
static bool
may_miss_bound (const loop_test &test, bool is_down, tree index_type)
{
  if (!can_wrap (index_type) || integer_onep (test.step))
    return false;
  tree end = is_down ? test.first : test.bound;
  if (TREE_CODE (end) != INTEGER_CST || TREE_CODE (test.step) != INTEGER_CST)
    return TYPE_PRECISION (index_type) < INT_TYPE_SIZE;
  widest_int room
      = is_down
            ? wi::to_widest (end) - wi::to_widest (TYPE_MIN_VALUE (index_type))
            : wi::to_widest (TYPE_MAX_VALUE (index_type)) - wi::to_widest (end);
  return room + (test.code == LT_EXPR ? 1 : 0) < wi::to_widest (test.step);
}

/* Whether TEST's bound may be so far behind its first value that the distance
   overflows, and so seems to lie ahead.  A signed bound that is within a
   moderate first value of the least long is not allowed for.  */
static bool
may_overflow (region_model &model, const loop_test &test)
{
  tree type = TREE_TYPE (test.first);
  return INTEGRAL_TYPE_P (type) && TYPE_PRECISION (type) == 64
         && !is_moderate (model, test.first);
}

std::string
count_part_name (region_model &model, tree value)
{
  auto is_masked = [] (tree part) {
    return TREE_CODE (part) == BIT_AND_EXPR
           && TREE_CODE (TREE_OPERAND (part, 1)) == NEGATE_EXPR;
  };
  if (TREE_CODE (value) == BIT_XOR_EXPR && is_masked (TREE_OPERAND (value, 1)))
    value = TREE_OPERAND (value, 0);
  return is_masked (value) ? "iterations" : model.describe (value, true);
}

/* TEST's bound as a long; or if the loop does not run, one just before its
   first value.  */
static tree
nearest_bound (const loop_test &test)
{
  tree bound = fold_convert (long_integer_type_node, test.bound);
  tree before = without_sign (MINUS_EXPR, test.first, integer_one_node);
  tree is_empty = holds (invert_tree_comparison (test.code, false), test.first,
                         test.bound);
  return build2 (BIT_XOR_EXPR, long_integer_type_node, bound,
                 only_if (is_empty, with_sign (BIT_XOR_EXPR, bound, before)));
}

tree
times_true (region_model &model, loop_test test)
{
  int sign
      = TREE_CODE (test.step) == INTEGER_CST ? tree_int_cst_sgn (test.step) : 0;
  bool is_down = test.code == GT_EXPR || test.code == GE_EXPR
                 || (test.code == NE_EXPR && sign < 0);
  tree type = TREE_TYPE (test.first), index_type = narrowest_type (test.first);
  if (test.code == EQ_EXPR || integer_zerop (test.step)
      || sign == (is_down ? 1 : -1))
    return NULL_TREE;
  if (is_down)
    {
      test.code = swap_tree_comparison (test.code);
      test.step = fold_build1 (NEGATE_EXPR, long_integer_type_node, test.step);
      std::swap (test.first, test.bound);
    }
  if (test.code == NE_EXPR)
    return times_unequal (test.first, test.bound, test.step, index_type);
  if (!test.is_asserted && may_miss_bound (test, is_down, index_type))
    return NULL_TREE;

  bool is_wide = INTEGRAL_TYPE_P (type) && TYPE_PRECISION (type) == 64;
  if ((is_wide && !is_short_stride (test.step)) || TYPE_PRECISION (type) > 64
      || (!sign && can_wrap (index_type)))
    return times_in_order (test, is_down, index_type);

  /* The analysis loses least by a new symbol for a bound that is known before
     the region, and by a limit on any other count.  */
  bool overflows = !test.is_array_syntax && may_overflow (model, test);
  bool is_known = model.varying_depth (test.first) == INVARIANT
                  && model.varying_depth (test.bound) == INVARIANT;
  tree span = with_sign (PLUS_EXPR,
                         distance (test.first, overflows && is_known
                                                   ? nearest_bound (test)
                                                   : test.bound),
                         test.step);
  if (test.code == LT_EXPR)
    span = with_sign (MINUS_EXPR, span, integer_one_node);
  /* A step away from the bound ends the loop at once.  */
  if (!sign)
    span = with_sign (MAX_EXPR, span, integer_zero_node);
  tree count = with_sign (TRUNC_DIV_EXPR, span, test.step);
  if (overflows && !is_known)
    count = with_sign (
        MIN_EXPR, count,
        only_if (holds (test.code, test.first, test.bound), size_int (FAR)));
  return count;
}
