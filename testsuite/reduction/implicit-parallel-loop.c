/* A parallel loop updates a sum and a maximum with no reduction clause, relying
   on the compiler to infer both and to copy the results back. */
#include <math.h>

#define N 4000
static double sample[N];

int
main (void)
{
  double sum = 0, peak = 0, want_sum = 0, want_peak = 0;

  for (int i = 0; i < N; i++)
    {
      sample[i] = (i * 37) % 1009 - 600;
      want_sum += sample[i];
      if (fabs (sample[i]) > want_peak)
        want_peak = fabs (sample[i]);
    }

#pragma acc parallel loop copyin(sample)
  for (int i = 0; i < N; i++)
    {
      sum += sample[i];
      peak = fmax (peak, fabs (sample[i]));
    }

  if (sum != want_sum)
    return 1;
  return peak == want_peak ? 0 : 2;
}

/* { dg-all-parallel } */

/* SPDX-License-Identifier: GPL-3.0-or-later */
