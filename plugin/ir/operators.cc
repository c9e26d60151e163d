/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The reduction operators, as trees.  */

#include "ir/operators.h"

static bool
is_logical (reduction_op op)
{
  return op >= REDUCE_AND;
}

bool
reduction_applies (reduction_op op, tree type)
{
  if (INTEGRAL_TYPE_P (type))
    return true;
  if (op == REDUCE_ADD || op == REDUCE_MULTIPLY || is_logical (op))
    return SCALAR_FLOAT_TYPE_P (type) || TREE_CODE (type) == COMPLEX_TYPE;
  return SCALAR_FLOAT_TYPE_P (type) && (op == REDUCE_MAX || op == REDUCE_MIN);
}

static tree
extreme (tree type, bool lowest)
{
  if (INTEGRAL_TYPE_P (type))
    return fold_convert (type, lowest ? lower_bound_in_type (type, type)
                                      : upper_bound_in_type (type, type));
  REAL_VALUE_TYPE value;
  if (HONOR_INFINITIES (type))
    real_inf (&value);
  else
    real_maxval (&value, 0, TYPE_MODE (type));
  return build_real (type, lowest ? real_value_negate (&value) : value);
}

tree
reduction_identity (reduction_op op, tree type)
{
  type = TYPE_MAIN_VARIANT (type);
  switch (op)
    {
    case REDUCE_ADD:
      /* Only a negative zero can be folded out of a sum.  */
      if (SCALAR_FLOAT_TYPE_P (type))
        return build_real (type, real_value_negate (&dconst0));
      return build_zero_cst (type);
    case REDUCE_MULTIPLY:
    case REDUCE_AND:
    case REDUCE_EQV:
      return build_one_cst (type);
    case REDUCE_MAX:
    case REDUCE_MIN:
      return extreme (type, op == REDUCE_MAX);
    case REDUCE_BIT_AND:
      return build_all_ones_cst (type);
    default:
      return build_zero_cst (type);
    }
}

static tree
truth (tree value)
{
  return fold_build2 (NE_EXPR, boolean_type_node, value,
                      build_zero_cst (TREE_TYPE (value)));
}

static tree
from_truth (tree type, tree value)
{
  return fold_convert (type, TREE_CODE (type) == BOOLEAN_TYPE
                                 ? value
                                 : fold_convert (integer_type_node, value));
}

tree
reduction_combine (reduction_op op, tree left, tree right)
{
  static const tree_code codes[]
      = { ERROR_MARK,   PLUS_EXPR,    MULT_EXPR,    MAX_EXPR,
          MIN_EXPR,     BIT_AND_EXPR, BIT_IOR_EXPR, BIT_XOR_EXPR,
          BIT_AND_EXPR, BIT_IOR_EXPR, EQ_EXPR,      BIT_XOR_EXPR };
  tree type = TYPE_MAIN_VARIANT (TREE_TYPE (left));
  right = fold_convert (type, right);
  if (TREE_CODE (type) == BOOLEAN_TYPE && !is_logical (op))
    op = op == REDUCE_BIT_XOR                            ? REDUCE_NEQV
         : integer_zerop (reduction_identity (op, type)) ? REDUCE_OR
                                                         : REDUCE_AND;
  if (is_logical (op))
    return from_truth (type, fold_build2 (codes[op], boolean_type_node,
                                          truth (left), truth (right)));

  /* Partial results may overflow where the whole does not.  */
  tree work = INTEGRAL_TYPE_P (type) && op <= REDUCE_MULTIPLY
                  ? unsigned_type_for (type)
                  : type;
  return fold_convert (type,
                       fold_build2 (codes[op], work, fold_convert (work, left),
                                    fold_convert (work, right)));
}

const char *
reduction_spelling (reduction_op op)
{
  static const char *const in_c[]
      = { "", "+", "*", "max", "min", "&", "|", "^", "&&", "||", "==", "!=" };
  static const char *const in_fortran[]
      = { "",    "+",    "*",     "max",  "min",   "iand",
          "ior", "ieor", ".and.", ".or.", ".eqv.", ".neqv." };
  return (lang_GNU_Fortran () ? in_fortran : in_c)[op];
}
