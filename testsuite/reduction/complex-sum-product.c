/* Complex multiplication in a kernel with sum and product reductions over double
   complex; all values are small whole numbers, so the results are exact. */
#include <complex.h>

#define N 1001
static double complex wave[N], turn[N];

int
main (void)
{
  double complex sum = 1, product = 2, want_sum = 1, want_product = 2;

  for (int k = 0; k < N; k++)
    {
      wave[k] = (k % 7) + (k % 5 - 1) * I;
      turn[k] = k % 3 ? I : -1;
      want_sum += wave[k] * turn[k];
      want_product *= turn[k];
    }

#pragma acc parallel loop copyin(wave, turn) reduction(+:sum) reduction(*:product)
  for (int k = 0; k < N; k++)
    {
      sum += wave[k] * turn[k];
      product *= turn[k];
    }

  if (sum != want_sum)
    return 1;
  return product == want_product ? 0 : 2;
}

/* { dg-all-parallel } */

/* SPDX-License-Identifier: GPL-3.0-or-later */
