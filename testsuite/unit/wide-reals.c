/* The device's software reals give the same bits as the host's arithmetic.  */

#include "ptx/library/wide-reals.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int failures;

/* Exponents cluster near 1 and at both ends; fractions have long runs.  */
static real_bits
random_bits (int kind)
{
  static const int centres[] = { 0, 16383, 16383, 16383, 16383 - 1040, 32767 };
  int exponent = centres[random () % 6]
                 + (int)(random () % 5 - 2) * (int)(random () % 70);
  exponent = exponent < 0 ? 0 : exponent > 32767 ? 32767 : exponent;
  real_bits fraction = 0;
  for (int part = 0; part < 5; part++)
    fraction = fraction << 31 ^ random ();
  if (random () % 2)
    fraction = random () % 4 ? fraction << random () % 113 : 0;
  if (random () % 8 == 0)
    fraction = ~fraction;
  fraction &= ((real_bits)1 << (kind - 1)) - 1;
  if (kind == KIND_X87 && exponent)
    fraction |= (real_bits)1 << 63;
  real_bits head = (random () % 2) << 15 | exponent;
  return head << (kind == KIND_X87 ? 64 : 112) | fraction;
}

#define EXPECT(TYPE, BYTES, WANTED, CALL)                                      \
  do                                                                           \
    {                                                                          \
      real_bits bits = CALL;                                                   \
      TYPE wanted = WANTED, found;                                             \
      memcpy (&found, &bits, sizeof found);                                    \
      if (wanted == wanted ? memcmp (&found, &wanted, BYTES) != 0              \
                           : found == found)                                   \
        failures += printf ("%s: %s of %La, %La\n", #TYPE, #WANTED,            \
                            (long double)left, (long double)right)             \
                    > 0;                                                       \
    }                                                                          \
  while (0)

#define DEFINE_CHECK(NAME, TYPE, KIND, BYTES, SQRT)                            \
  static void NAME (void)                                                      \
  {                                                                            \
    real_bits one = random_bits (KIND), two = random_bits (KIND);              \
    TYPE left, right;                                                          \
    memcpy (&left, &one, sizeof left);                                         \
    memcpy (&right, &two, sizeof right);                                       \
    EXPECT (TYPE, BYTES, left + right, __accplug_real_add (KIND, one, two));   \
    EXPECT (TYPE, BYTES, left *right,                                          \
            __accplug_real_multiply (KIND, one, two));                         \
    EXPECT (TYPE, BYTES, left / right,                                         \
            __accplug_real_divide (KIND, one, two));                           \
    EXPECT (TYPE, BYTES, SQRT (left), __accplug_real_sqrt (KIND, one));        \
    EXPECT (double, 8, left, __accplug_real_convert (KIND, one, KIND_DOUBLE)); \
    EXPECT (float, 4, left, __accplug_real_convert (KIND, one, KIND_FLOAT));   \
    EXPECT (TYPE, BYTES, (long)one,                                            \
            __accplug_real_convert (KIND_SIGNED, (long)one, KIND));            \
    if (left > -1e18 && left < 1e18)                                           \
      EXPECT (long, 8, left, __accplug_real_convert (KIND, one, KIND_SIGNED)); \
    EXPECT (int, 4,                                                            \
            left<right ? ORDER_LESS : left> right ? ORDER_GREATER              \
            : left == right                       ? ORDER_EQUAL                \
                                                  : ORDER_NONE,                                      \
            __accplug_real_compare (KIND, one, two));                          \
  }

/* NOLINTBEGIN(bugprone-*,cert-*,misc-redundant-expression) */
#ifdef __x86_64__
__float128 sqrt_quad (__float128) __asm__("sqrtf128");
DEFINE_CHECK (check_x87, long double, KIND_X87, 10, sqrtl)
DEFINE_CHECK (check_quad, __float128, KIND_QUAD, 16, sqrt_quad)
#else
DEFINE_CHECK (check_quad, long double, KIND_QUAD, 16, sqrtl)
#endif
/* NOLINTEND(bugprone-*,cert-*,misc-redundant-expression) */

int
main (void)
{
  for (int round = 0; round < 100000 && failures < 10; round++)
    {
#ifdef __x86_64__
      check_x87 ();
#endif
      check_quad ();
    }
  return failures != 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
