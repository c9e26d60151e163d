/* Jacobi's iteration for a plate with one hot edge; docs/tutorial.md walks
   through it.  Usage: jacobi [SIZE [SWEEPS]]  */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double
sweep (int n, double *plate, double *next)
{
  double change = 0;
#pragma acc kernels
  {
    for (int j = 1; j < n - 1; j++)
      for (int i = 1; i < n - 1; i++)
        {
          int at = j * n + i;
          next[at] = 0.25
                     * (plate[at - 1] + plate[at + 1] + plate[at - n]
                        + plate[at + n]);
          change = fmax (change, fabs (next[at] - plate[at]));
        }
    for (int j = 1; j < n - 1; j++)
      for (int i = 1; i < n - 1; i++)
        plate[j * n + i] = next[j * n + i];
  }
  return change;
}

int
main (int argc, char **argv)
{
  int n = argc > 1 ? atoi (argv[1]) : 2048;
  int sweeps = argc > 2 ? atoi (argv[2]) : 200;
  double *plate = calloc (n * n, sizeof *plate);
  double *next = calloc (n * n, sizeof *next);
  for (int i = 0; i < n; i++)
    plate[i] = 100;

  double change = 1;
#ifdef KEEP_DATA
#pragma acc data copy(plate[:n * n]) create(next[:n * n])
#endif
  for (int done = 0; done < sweeps && change > 1e-6; done++)
    change = sweep (n, plate, next);

  printf ("change %.4f, beside the edge %.4f\n", change, plate[n + n / 2]);
  free (plate);
  free (next);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
