/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A GPU has no integer division, so the launcher works out reciprocals: one for
   dividends below 2^31, which most indices are, and one for any.  */

#include "codegen/kernel/quotients.h"
#include "codegen/kernel/inputs.h"

static bool
is_plain_division (const struct statement *stmt)
{
  if (stmt->kind != IS_OPERATION
      || (stmt->code != OP_TRUNC_DIV && stmt->code != OP_TRUNC_MOD))
    return false;
  tree type = type_of (stmt->target);
  return sort_of (type) == SORT_INTEGER
         && (type_bits (type) == 32 || type_bits (type) == 64)
         && !is_constant (stmt->operands.at[1]);
}

value_list
long_dividends (const struct source *source, const struct kernel_plan *plan,
                tree index)
{
  value_list names = { 0 };
  bool is_divided = false;
  if (plan->has_reciprocals && sort_of (type_of (index)) <= SORT_DISCRETE
      && type_bits (type_of (index)) == 64)
    PUSH (names, index);
  for (int next = 0; next < names.count; next++)
    FOR_EACH (user, source->loops[plan->top].statements)
      if (is_plain_division (user) && user->operands.at[0] == names.at[next])
        {
          is_divided |= is_invariant (source, user->operands.at[1]);
          PUSH (names, user->name);
        }
  return is_divided ? names : (value_list){ 0 };
}

static tree
magnitude_of (tree value)
{
  tree type = type_of (value);
  value = emit_value (value);
  return type_is_unsigned (type)
             ? value
             : emit_value (
                 operation_of (OP_ABSU, unsigned_twin (type), value, NULL));
}

static tree
in_32_bits (tree value)
{
  return emit_value (converted (UNSIGNED_TYPE, value));
}

/* M and S such that N / SIZE is M * N >> S: for N < 2^31, and for 2^31 itself
   unless SIZE is greater.  */
static void
short_reciprocal (tree size, tree *magic)
{
  tree limited = emit_in_type (OP_MIN, WORD_TYPE, size, num ((int64_t)1 << 31));
  tree shift = hold (plus (num_ceiling_log2 (limited), 31));
  magic[0] = in_32_bits (divide_up (shift_left (1, shift), limited));
  magic[1] = in_32_bits (shift);
}

/* M, S and T such that N / SIZE is (H + (N - H >> S)) >> T, where H is the
   upper half of M * N.  M is a number of 65 bits, less its first.  */
static void
long_reciprocal (tree size, tree *magic)
{
  tree wide = unsigned_of_bits (128);
  tree below = emit_in_type (OP_MINUS, WORD_TYPE, size, num (1));
  tree half = emit_in_type (OP_RSHIFT, WORD_TYPE, below, num (32));
  tree bits = hold (choose (half, plus (num_ceiling_log2 (plus (half, 1)), 32),
                            num_ceiling_log2 (size)));
  tree power = emit_in_type (OP_LSHIFT, wide, num (1), bits);
  tree excess = emit_in_type (OP_MINUS, wide, power, size);
  tree scaled = emit_in_type (OP_LSHIFT, wide, excess, num (64));
  scaled = emit_in_type (OP_TRUNC_DIV, wide, scaled, size);
  magic[0] = emit_in_type (OP_PLUS, WORD_TYPE, scaled, num (1));
  magic[1] = in_32_bits (minimum (bits, 1));
  magic[2] = in_32_bits (maximum (minus (bits, 1), 0));
}

static const tree *
host_reciprocal (struct launch *job, tree divisor, bool is_short)
{
  tree *magic
      = host_values (job, is_short ? "short" : "long", (intptr_t)divisor);
  if (*magic)
    return magic;
  ON_HOST (job);
  tree size = emit_in_type (OP_MAX, WORD_TYPE,
                            magnitude_of (host_value (job, divisor)), num (1));
  (is_short ? short_reciprocal : long_reciprocal) (size, magic);
  return magic;
}

static tree
shifted (tree number, tree bits)
{
  return emit_value (operation_of (OP_RSHIFT, WORD_TYPE, number, bits));
}

/* The quotient or the remainder of the magnitudes in the division STMT, in the
   unsigned TYPE.  If that has 32 bits, the dividend is at most 2^31.  */
static tree
divide_magnitudes (struct kernel *kernel, const struct statement *stmt,
                   tree type)
{
  tree divisor = stmt->operands.at[1], magic[MEMO_VALUES], quotient;
  bool is_short = type_bits (type) == 32;
  arguments (kernel, host_reciprocal (kernel->job, divisor, is_short), magic);
  tree top = emit_value (
      converted (type, magnitude_of (value (kernel, stmt->operands.at[0]))));
  if (is_short)
    quotient
        = shifted (emit_in_type (OP_MULT, WORD_TYPE, top, magic[0]), magic[1]);
  else
    {
      tree upper = team_multiply_high (kernel->team, magic[0], top);
      tree rest = shifted (emit_in_type (OP_MINUS, type, top, upper), magic[1]);
      quotient = shifted (emit_in_type (OP_PLUS, type, upper, rest), magic[2]);
    }
  if (stmt->code == OP_TRUNC_DIV)
    return emit_value (converted (type, quotient));
  tree size = magnitude_of (value (kernel, divisor));
  return emit_in_type (OP_MINUS, type, top,
                       emit_in_type (OP_MULT, type, quotient, size));
}

bool
copy_quotient (struct kernel *kernel, const struct statement *stmt)
{
  if (!kernel->plan->has_reciprocals || !kernel->team->has_lanes
      || kernel->runs_alone || !is_plain_division (stmt)
      || !is_invariant (kernel->source, stmt->operands.at[1]))
    return false;
  tree result = variable (kernel, stmt->name), type = type_of (result);
  tree top = emit_value (value (kernel, stmt->operands.at[0]));
  tree size = new_variable (unsigned_twin (type));
  bool is_small
      = (type_bits (type) == 32 && !type_is_unsigned (type))
        || place_of (kernel->job->small_names, stmt->operands.at[0]) >= 0;
  EMIT_IF (is_small ? num (1) : equal (shift_right (magnitude_of (top), 31), 0))
    emit_assign (size, divide_magnitudes (kernel, stmt, UNSIGNED_TYPE));
  else
    emit_assign (size, divide_magnitudes (kernel, stmt, WORD_TYPE));

  tree sign = top;
  if (stmt->code == OP_TRUNC_DIV)
    sign = emit_in_type (OP_BIT_XOR, type, top,
                         value (kernel, stmt->operands.at[1]));
  tree negated = operation_of (OP_NEGATE, type_of (size), size, NULL);
  tree is_negative = type_is_unsigned (type) ? num (0) : less (sign, 0);
  emit_assign (result, converted (type, choose (is_negative, negated, size)));
  return true;
}
