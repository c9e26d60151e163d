/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Arithmetic on 64-bit expressions, folded as it is written.  */

#include "gcc/emit.h"

num::num (tree value) : node (fold_convert (long_integer_type_node, value)) {}

num::num (HOST_WIDE_INT value)
    : node (build_int_cst (long_integer_type_node, value))
{
}

bool
num::is (HOST_WIDE_INT value) const
{
  return tree_fits_shwi_p (node) && tree_to_shwi (node) == value;
}

static num
apply (tree_code code, num left, num right)
{
  bool compares = TREE_CODE_CLASS (code) == tcc_comparison;
  return fold_build2 (code,
                      compares ? boolean_type_node : long_integer_type_node,
                      left.node, right.node);
}

#define BINARY(NAME, CODE)                                                     \
  num NAME (num left, num right) { return apply (CODE, left, right); }

BINARY (operator+, PLUS_EXPR)
BINARY (operator-, MINUS_EXPR)
BINARY (operator*, MULT_EXPR)
BINARY (operator/, TRUNC_DIV_EXPR)
BINARY (operator%, TRUNC_MOD_EXPR)
BINARY (operator&, BIT_AND_EXPR)
BINARY (operator|, BIT_IOR_EXPR)
BINARY (operator^, BIT_XOR_EXPR)
BINARY (operator<<, LSHIFT_EXPR)
BINARY (operator>>, RSHIFT_EXPR)
BINARY (less, LT_EXPR)
BINARY (equal, EQ_EXPR)
BINARY (minimum, MIN_EXPR)
BINARY (maximum, MAX_EXPR)

num
divide_up (num value, num divisor)
{
  return (value + divisor - num (1)) / divisor;
}

num
align_up (num value, HOST_WIDE_INT power_of_two)
{
  return (value + num (power_of_two - 1)) & num (-power_of_two);
}

num
ceiling_log2 (num value)
{
  num odd = maximum (value, 1) * num (2) - num (1);
  return num (63)
         - num (emit_call (builtin_decl_explicit (BUILT_IN_CLZL), { odd }));
}

tree
choose (num test, tree yes, tree no)
{
  tree type = plain_type (TREE_TYPE (yes));
  tree truth
      = fold_build2 (NE_EXPR, boolean_type_node, test.node, num (0).node);
  if (CONSTANT_CLASS_P (truth))
    return fold_convert (type, integer_zerop (truth) ? no : yes);
  return build3 (COND_EXPR, type, truth, fold_convert (type, yes),
                 fold_convert (type, no));
}

tree
offset_by (tree pointer, num bytes)
{
  pointer = emit_value (fold_convert (ptr_type_node, pointer));
  return bytes.is (0) ? pointer
                      : build2 (POINTER_PLUS_EXPR, ptr_type_node, pointer,
                                fold_convert (sizetype, bytes.node));
}
