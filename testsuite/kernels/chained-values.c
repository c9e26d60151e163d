/* One carried value is made from another, so the loop is no scan.  Nor is
   it one where an int has any value before its first logical operator.
   { dg-options "-w" } */

#include <assert.h>
#include <string.h>

enum
{
  COUNT = 20000
};

static int in[COUNT], out[COUNT], expected[COUNT];

#define LOOP(target, step)                    \
  for (int index = 0; index < COUNT; index++) \
    {                                         \
      (target)[index] = one - 3 * other;      \
      step;                                   \
    }
#define CHECK(step)                           \
  one = 2, other = 5;                         \
  LOOP (expected, step)                       \
  last = one - 3 * other, one = 2, other = 5; \
  _Pragma ("acc kernels") LOOP (out, step)    \
      assert (memcmp (out, expected, sizeof out) == 0 && last == one - 3 * other)

int
main (void)
{
  int one, other, held, last;
  for (int index = 0; index < COUNT; index++)
    in[index] = index % 5 + 1;
  CHECK ((other = one, one = in[index]));
  CHECK ((other = one, one += in[index]));
  CHECK ((one += in[index], other = one));
  CHECK ((one += in[index], other += one));
  CHECK ((held = one, one = other, other = held));
  CHECK ((other = in[index] > 3 ? one : other, one += in[index]));
  CHECK ((one += in[index] - 3, other = one > other ? one : other));
  CHECK (other = other && in[index]);
  CHECK (other = other || in[index] > 9);
  CHECK ((one = (one && other), one = -one, one = in[index] > 9 ? one && in[index] : one));
  CHECK (other++; for (int inner = 1; inner < in[index]; inner++) other = other && in[inner]);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
