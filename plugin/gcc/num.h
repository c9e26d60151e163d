/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Arithmetic on signed 64-bit expressions, folded as it is written.

   Truth is 0 or 1.  An operand is any integer or pointer value, or a C integer.
   C++ has the same operations on the "num" of gcc/emit.h.  */

#ifndef ACCPLUG_GCC_NUM_H
#define ACCPLUG_GCC_NUM_H

#include "gcc/build.h"

#ifdef __cplusplus
extern "C"
{
#endif

  tree num_constant (int64_t value);
  tree num_apply (int code, tree left, tree right);
  bool num_is (tree value, int64_t number);
  tree num_divide_up (tree value, tree divisor);
  tree num_align_up (tree value, int64_t power_of_two);
  /* The exponent of the least power of two that is at least VALUE.  */
  tree num_ceiling_log2 (tree value);
  /* In the type of YES.  Both YES and NO are evaluated.  */
  tree num_choose (tree test, tree yes, tree no);
  tree num_offset (tree pointer, tree bytes);
  /* EXPRESSION as it is now.  */
  tree num_hold (tree expression);
  /* Assign VALUE to TARGET, whose type has the same size.  */
  void assign_bits (tree target, tree value);

#ifdef __cplusplus
}
#endif

#ifndef __cplusplus
static inline tree
num_itself (tree value)
{
  return value;
}

/* clang-format off */
#define OPERAND(value) \
  _Generic (value, tree: num_itself, default: num_constant) (value)
/* clang-format on */
#define NUM_APPLY(code, left, right)                                           \
  num_apply (code, OPERAND (left), OPERAND (right))

#define num(value) converted (LONG_TYPE, OPERAND (value))
#define plus(left, right) NUM_APPLY (OP_PLUS, left, right)
#define minus(left, right) NUM_APPLY (OP_MINUS, left, right)
#define times(left, right) NUM_APPLY (OP_MULT, left, right)
#define divided(left, right) NUM_APPLY (OP_TRUNC_DIV, left, right)
#define modulo(left, right) NUM_APPLY (OP_TRUNC_MOD, left, right)
#define bit_and(left, right) NUM_APPLY (OP_BIT_AND, left, right)
#define bit_or(left, right) NUM_APPLY (OP_BIT_IOR, left, right)
#define bit_xor(left, right) NUM_APPLY (OP_BIT_XOR, left, right)
#define shift_left(left, right) NUM_APPLY (OP_LSHIFT, left, right)
#define shift_right(left, right) NUM_APPLY (OP_RSHIFT, left, right)
#define less(left, right) NUM_APPLY (OP_LT, left, right)
#define equal(left, right) NUM_APPLY (OP_EQ, left, right)
#define minimum(left, right) NUM_APPLY (OP_MIN, left, right)
#define maximum(left, right) NUM_APPLY (OP_MAX, left, right)
#define divide_up(value, divisor)                                              \
  num_divide_up (OPERAND (value), OPERAND (divisor))
#define choose(test, yes, no) num_choose (test, OPERAND (yes), OPERAND (no))
#define offset_by(pointer, bytes) num_offset (pointer, OPERAND (bytes))
#define hold(expression) num_hold (expression)

/* The truth of LEFT CODE RIGHT, in their own type.  */
tree compare (int code, tree left, tree right);
/* LEFT CODE RIGHT as a value, where both are first converted to TYPE.  */
tree emit_in_type (int code, tree type, tree left, tree right);
/* Not zero if the bits of LEFT and RIGHT differ.  */
tree bits_differ (tree left, tree right);
/* VARIABLE += AMOUNT.  */
#define emit_add(variable, amount)                                             \
  emit_assign (variable, plus (variable, amount))
#endif

#endif
