/* A heap pointer used in a parallel loop appears in no data clause; the compiler
   is relied on to infer the extent to copy from the loop bounds. */
#include <stdlib.h>

int
main (int argc, char **argv)
{
  int n = 799 + argc;
  int *deposit = malloc (n * sizeof *deposit);
  int *balance = malloc (n * sizeof *balance);

  for (int k = 0; k < n; k++)
    {
      deposit[k] = 2 * k;
      balance[k] = 50 - k;
    }

#pragma acc parallel loop copyin(deposit[0:n])
  for (int k = 0; k < n; k++)
    balance[k] += deposit[k];

  for (int k = 0; k < n; k++)
    if (balance[k] != 50 + k)
      return 1;
  free (deposit);
  free (balance);
  return 0;
}

/* { dg-all-parallel } */

/* SPDX-License-Identifier: GPL-3.0-or-later */
