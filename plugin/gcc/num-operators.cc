/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The arithmetic of gcc/num.h, as C++'s operators.  */

#include "gcc/emit.h"
#include "gcc/num.h"

num::num (tree value) : node (fold_convert (long_integer_type_node, value)) {}

num::num (HOST_WIDE_INT value) : node (num_constant (value)) {}

#define BINARY(NAME, CODE)                                                     \
  num NAME (num left, num right) { return num_apply (CODE, left, right); }

BINARY (operator+, PLUS_EXPR)
BINARY (operator-, MINUS_EXPR)
BINARY (operator*, MULT_EXPR)
BINARY (operator/, TRUNC_DIV_EXPR)
BINARY (operator%, TRUNC_MOD_EXPR)
BINARY (operator&, BIT_AND_EXPR)
BINARY (operator|, BIT_IOR_EXPR)
BINARY (operator^, BIT_XOR_EXPR)
BINARY (operator>>, RSHIFT_EXPR)
BINARY (less, LT_EXPR)
BINARY (equal, EQ_EXPR)
BINARY (minimum, MIN_EXPR)
BINARY (maximum, MAX_EXPR)

/* clang-format off */
bool num::is (HOST_WIDE_INT value) const { return num_is (node, value); }
num divide_up (num value, num divisor) { return num_divide_up (value, divisor); }
tree choose (num test, tree yes, tree no) { return num_choose (test, yes, no); }
tree offset_by (tree pointer, num bytes) { return num_offset (pointer, bytes); }
num hold (num expression) { return num_hold (expression); }
/* clang-format on */
