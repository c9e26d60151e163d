/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* long double and real(16) in software.

   Every format is unpacked to one form with spare bits, worked on exactly or
   with a sticky last bit, and rounded once when it is packed.  */

#include "wide-reals.h"

#include <stdbool.h>
#include <stdint.h>

#pragma omp declare target

#define ONE ((real_bits)1)
#define TOP 125 /* The leading bit of a normal significand.  */

/* A finite number is SIGNIFICAND * 2 ** (EXPONENT - TOP).  */
struct number
{
  enum
  {
    ZERO,
    FINITE,
    INFINITE,
    NOT_A_NUMBER
  } category;
  bool is_negative;
  int exponent;
  real_bits significand;
};

static int
exponent_bits (int kind)
{
  return kind == KIND_FLOAT ? 8 : kind == KIND_DOUBLE ? 11 : 15;
}

/* Only x87 stores its leading bit.  */
static int
stored_bits (int kind)
{
  return kind == KIND_X87 ? kind : kind - 1;
}

static real_bits
shift_sticky (real_bits value, int count)
{
  if (count > 127)
    return value != 0;
  return value >> count | (value >> count << count != value);
}

static struct number
normal (bool is_negative, int exponent, real_bits significand)
{
  if (!significand)
    return (struct number){ ZERO, is_negative, 0, 0 };
  uint64_t high = significand >> 64;
  int excess = (high ? 127 - __builtin_clzll (high)
                     : 63 - __builtin_clzll ((uint64_t)significand))
               - TOP;
  return (struct number){ FINITE, is_negative, exponent + excess,
                          excess > 0 ? shift_sticky (significand, excess)
                                     : significand << -excess };
}

static struct number
special (int category, bool is_negative)
{
  return (struct number){ category, is_negative, 0, 0 };
}

static __attribute__ ((noinline)) struct number
unpack (int kind, real_bits bits)
{
  if (kind == KIND_SIGNED || kind == KIND_UNSIGNED)
    {
      bool is_negative = kind == KIND_SIGNED && bits >> 127;
      return normal (is_negative, TOP, is_negative ? -bits : bits);
    }
  int most = (1 << exponent_bits (kind)) - 1;
  int biased = (int)(bits >> stored_bits (kind)) & most;
  bool is_negative = bits >> (stored_bits (kind) + exponent_bits (kind)) & 1;
  real_bits leading = ONE << (kind - 1), fraction = bits & (leading - 1);
  if (biased == most)
    return special (fraction ? NOT_A_NUMBER : INFINITE, is_negative);
  return normal (is_negative, (biased ? biased : 1) - most / 2 + TOP - kind + 1,
                 biased ? fraction | leading : fraction);
}

static real_bits
truncate (struct number number)
{
  if (number.category != FINITE || number.exponent < 0 || number.exponent > 127)
    return 0;
  real_bits size = number.exponent > TOP
                       ? number.significand << (number.exponent - TOP)
                       : number.significand >> (TOP - number.exponent);
  return number.is_negative ? -size : size;
}

static __attribute__ ((noinline)) real_bits
pack (int kind, struct number number)
{
  if (kind == KIND_SIGNED || kind == KIND_UNSIGNED)
    return truncate (number);
  int most = (1 << exponent_bits (kind)) - 1, biased = 0;
  real_bits leading = ONE << (kind - 1), digits = 0;
  if (number.category == FINITE)
    {
      biased = number.exponent + most / 2;
      int lost = biased < 1 ? 1 - biased : 0;
      /* Two more bits decide the rounding; a tie goes to even.  */
      digits = shift_sticky (number.significand, TOP - kind - 1 + lost);
      digits = (digits + 1 + (digits >> 2 & 1)) >> 2;
      int carry = (int)(digits >> kind);
      digits >>= carry;
      biased = digits & leading ? biased + lost + carry : 0;
    }
  if (number.category >= INFINITE || biased >= most)
    {
      biased = most;
      digits
          = number.category == NOT_A_NUMBER ? leading | leading / 2 : leading;
    }
  real_bits head
      = (real_bits)number.is_negative << exponent_bits (kind) | biased;
  return head << stored_bits (kind)
         | (digits & ((ONE << stored_bits (kind)) - 1));
}

real_bits
__accplug_real_convert (int kind, real_bits value, int result_kind)
{
  return pack (result_kind, unpack (kind, value));
}

static bool
is_smaller (struct number left, struct number right)
{
  return left.category != right.category ? left.category < right.category
         : left.exponent != right.exponent
             ? left.exponent < right.exponent
             : left.significand < right.significand;
}

static struct number
add (struct number large, struct number small)
{
  bool differ = large.is_negative != small.is_negative;
  if (large.category == INFINITE && small.category == INFINITE && differ)
    return special (NOT_A_NUMBER, false);
  if (large.category == ZERO)
    return special (ZERO, large.is_negative && small.is_negative);
  if (large.category != FINITE || small.category == ZERO)
    return large;
  real_bits aligned
      = shift_sticky (small.significand, large.exponent - small.exponent);
  real_bits sum = large.significand + (differ ? -aligned : aligned);
  return normal (sum && large.is_negative, large.exponent, sum);
}

real_bits
__accplug_real_add (int kind, real_bits left, real_bits right)
{
  struct number first = unpack (kind, left), second = unpack (kind, right);
  return pack (kind, is_smaller (first, second) ? add (second, first)
                                                : add (first, second));
}

static struct number
multiply (struct number left, struct number right)
{
  bool is_negative = left.is_negative != right.is_negative;
  if (left.category == NOT_A_NUMBER || right.category == NOT_A_NUMBER)
    return special (NOT_A_NUMBER, false);
  if (left.category == INFINITE || right.category == INFINITE)
    return special (left.category == ZERO || right.category == ZERO
                        ? NOT_A_NUMBER
                        : INFINITE,
                    is_negative);

  /* Keep the upper half of the product.  */
  uint64_t left_high = left.significand >> 64, left_low = left.significand;
  uint64_t right_high = right.significand >> 64, right_low = right.significand;
  real_bits low = (real_bits)left_low * right_low;
  real_bits middle = (real_bits)left_high * right_low
                     + (real_bits)left_low * right_high + (low >> 64);
  real_bits high = (real_bits)left_high * right_high + (middle >> 64);
  return normal (is_negative, left.exponent + right.exponent + 128 - TOP,
                 high | (((uint64_t)middle | (uint64_t)low) != 0));
}

real_bits
__accplug_real_multiply (int kind, real_bits left, real_bits right)
{
  return pack (kind, multiply (unpack (kind, left), unpack (kind, right)));
}

static struct number
divide (struct number left, struct number right)
{
  if (right.category != FINITE || left.category != FINITE)
    {
      /* Multiply by what the reciprocal is.  */
      if (right.category == ZERO || right.category == INFINITE)
        right.category = right.category == ZERO ? INFINITE : ZERO;
      return multiply (left, right);
    }
  real_bits quotient = 0, rest = left.significand;
  for (int bit = TOP; bit >= 0; bit--, rest *= 2)
    if (rest >= right.significand)
      {
        rest -= right.significand;
        quotient |= ONE << bit;
      }
  return normal (left.is_negative != right.is_negative,
                 left.exponent - right.exponent, quotient | (rest != 0));
}

real_bits
__accplug_real_divide (int kind, real_bits left, real_bits right)
{
  return pack (kind, divide (unpack (kind, left), unpack (kind, right)));
}

real_bits
__accplug_real_sqrt (int kind, real_bits value)
{
  struct number number = unpack (kind, value);
  if (number.is_negative && number.category != ZERO)
    return pack (kind, special (NOT_A_NUMBER, false));
  if (number.category != FINITE)
    return value;

  /* Digit by digit, with the point four bits down to leave room.  */
  int odd = number.exponent & 1;
  real_bits root = 0, rest = number.significand >> (4 - odd);
  for (int bit = TOP - 4; bit >= 0; bit--, rest *= 2)
    if (rest >= 2 * root + (ONE << bit))
      {
        rest -= 2 * root + (ONE << bit);
        root |= ONE << bit;
      }
  return pack (kind, normal (false, (number.exponent - odd) / 2 + 4,
                             root | (rest != 0)));
}

int
__accplug_real_compare (int kind, real_bits left, real_bits right)
{
  struct number first = unpack (kind, left), second = unpack (kind, right);
  if (first.category == NOT_A_NUMBER || second.category == NOT_A_NUMBER)
    return ORDER_NONE;
  if (is_smaller (first, second))
    return second.is_negative ? ORDER_GREATER : ORDER_LESS;
  if (is_smaller (second, first)
      || (first.category != ZERO && first.is_negative != second.is_negative))
    return first.is_negative ? ORDER_LESS : ORDER_GREATER;
  return ORDER_EQUAL;
}

/* LEFT if it stands in ORDER to RIGHT, or if RIGHT is not a number.  */
static real_bits
choose (int kind, real_bits left, real_bits right, int order)
{
  return __accplug_real_compare (kind, left, right) == order
                 || unpack (kind, right).category == NOT_A_NUMBER
             ? left
             : right;
}

real_bits
__accplug_real_min (int kind, real_bits left, real_bits right)
{
  return choose (kind, left, right, ORDER_LESS);
}

real_bits
__accplug_real_max (int kind, real_bits left, real_bits right)
{
  return choose (kind, left, right, ORDER_GREATER);
}

#pragma omp end declare target
