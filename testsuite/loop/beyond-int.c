/* More than 2^32 iterations, in one loop and in a collapsed pair.
   { dg-devices multicore nvidia }
   { dg-all-parallel } */

#include <assert.h>

int
main (void)
{
  volatile long n = (1L << 32) + 5;
  volatile int side = 66000;
  long count = 0, last = 0, rows = side;
#pragma acc parallel loop reduction(+:count)
  for (long i = n; i > 0; i--)
    count++;
  assert (count == n);
#pragma acc parallel loop collapse(2) reduction(+:count) copy(last)
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < rows; j++)
      count--;
  assert (count == n - rows * rows);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
