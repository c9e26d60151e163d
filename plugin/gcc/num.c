/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Arithmetic on 64-bit expressions.  */

#include <stddef.h>

#include "gcc/num.h"

tree
num_constant (int64_t value)
{
  return constant_of (LONG_TYPE, value);
}

tree
num_apply (int code, tree left, tree right)
{
  tree type = code == OP_LT || code == OP_EQ ? TRUTH_TYPE : LONG_TYPE;
  return num (folded (code, type, num (left), num (right)));
}

bool
num_is (tree value, int64_t number)
{
  return is_known (value) && constant_value (value) == number;
}

tree
num_divide_up (tree value, tree divisor)
{
  return divided (minus (plus (value, divisor), 1), divisor);
}

tree
num_align_up (tree value, int64_t power_of_two)
{
  return bit_and (plus (value, power_of_two - 1), -power_of_two);
}

tree
num_ceiling_log2 (tree value)
{
  tree odd = minus (times (maximum (value, 1), 2), 1);
  return minus (63, emit_builtin (BUILTIN_CLZL, VALUES (odd)));
}

tree
num_choose (tree test, tree yes, tree no)
{
  tree type = plain_type (type_of (yes));
  tree truth = folded (OP_NE, TRUTH_TYPE, num (test), num (0));
  if (is_constant (truth))
    return converted (type, num_is (truth, 0) ? no : yes);
  return selection_of (type, truth, converted (type, yes),
                       converted (type, no));
}

tree
num_offset (tree pointer, tree bytes)
{
  pointer = emit_value (converted (ADDRESS_TYPE, pointer));
  bytes = num (bytes);
  if (num_is (bytes, 0))
    return pointer;
  return operation_of (OP_POINTER_PLUS, ADDRESS_TYPE, pointer,
                       converted (common_type (COMMON_SIZE), bytes));
}

tree
num_hold (tree expression)
{
  expression = num (expression);
  return is_constant (expression) ? expression : emit_copy (expression);
}

tree
compare (int code, tree left, tree right)
{
  return num (folded (code, TRUTH_TYPE, left, right));
}

tree
emit_in_type (int code, tree type, tree left, tree right)
{
  return emit_value (operation_of (code, type, converted (type, left),
                                   converted (type, right)));
}

tree
bits_differ (tree left, tree right)
{
  unsigned count = word_count (type_of (left));
  tree first[count], second[count], bits = num (0);
  split_into_words (left, first);
  split_into_words (right, second);
  for (unsigned index = 0; index < count; index++)
    bits = bit_or (bits, bit_xor (first[index], second[index]));
  return bits;
}

void
assign_bits (tree target, tree value)
{
  emit_assign (target, folded (OP_VIEW_CONVERT, type_of (target), value, NULL));
}
