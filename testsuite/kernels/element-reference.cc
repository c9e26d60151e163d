/* A reference that a construct sums into may be an element that it reads.  */

#include <algorithm>
#include <cassert>

static const int COUNT = 200;

__attribute__ ((noipa)) static void
add_up (int &sum, const int *values, int step, int left_out)
{
#pragma acc kernels /* { dg-parallel } */
  for (int index = 0; index < COUNT / step; index++)
    if (index != left_out)
      sum += values[step * index];
}

static int
summed_into (int place, int step, int left_out)
{
  int values[COUNT + 1];
  std::fill_n (values, COUNT + 1, 1);
  add_up (values[place], values, step, left_out);
  return values[place];
}

int
main ()
{
  assert (summed_into (COUNT, 1, -1) == 201);
  assert (summed_into (100, 1, -1) == 301);
  assert (summed_into (9, 2, -1) == 101);
  assert (summed_into (8, 2, -1) == 105);
  assert (summed_into (7, 1, 7) == 200);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
