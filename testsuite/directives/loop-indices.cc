// A loop index is private in old C++ too, though
// warnings make GCC fold a loop's test early.
// { dg-options "-std=c++98 -Wall -Wextra -Wunused-macros -pedantic" }
// { dg-all-parallel }

#include <cassert>

static double
sum (const double *values, unsigned long count)
{
  unsigned long i = 7;
  double total = 0;
#pragma acc parallel loop reduction(+:total) copyin(values[0:count])
  for (i = 0; i < count; i++)
    total += values[i];
  assert (i == 7);
  return total;
}

int
main ()
{
  static double values[1000];
  values[3] = values[999] = 2;
  assert (sum (values, 1000) == 4);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
