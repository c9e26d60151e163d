/* The smallest useful OpenACC program: one loop, with no data clauses.  */

#include <stdio.h>
#include <stdlib.h>

int
main (void)
{
  int count = 1 << 24;
  float *x = malloc (count * sizeof *x);
  float *y = malloc (count * sizeof *y);
  for (int i = 0; i < count; i++)
    x[i] = y[i] = 1;

  double sum = 0;
#pragma acc kernels
  for (int i = 0; i < count; i++)
    {
      y[i] += 2 * x[i];
      sum += y[i];
    }

  printf ("mean = %g\n", sum / count);
  free (x);
  free (y);
  return sum != 3.0 * count;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
