/* Subarrays of heap pointers in private and firstprivate: every gang needs its
   own scratch row and its own initialised copy of the weights. */
#include <stdlib.h>

int
main (int argc, char **argv)
{
  int rows = 48, width = 39 + argc;
  int *weight = malloc (width * sizeof *weight);
  int *scratch = malloc (width * sizeof *scratch);
  int *out = malloc (rows * width * sizeof *out);

  for (int c = 0; c < width; c++)
    weight[c] = 3 * c + 1;

#pragma acc parallel firstprivate(weight[0:width]) copyout(out[0:rows * width])
  {
#pragma acc loop gang private(scratch[0:width])
    for (int r = 0; r < rows; r++)
      {
#pragma acc loop vector
        for (int c = 0; c < width; c++)
          scratch[c] = weight[c] + 1000 * r;
#pragma acc loop vector
        for (int c = 0; c < width; c++)
          out[r * width + c] = scratch[width - 1 - c];
      }
  }

  for (int r = 0; r < rows; r++)
    for (int c = 0; c < width; c++)
      if (out[r * width + c] != 3 * (width - 1 - c) + 1 + 1000 * r)
        return 1;
  return 0;
}

/* { dg-all-parallel } */

/* SPDX-License-Identifier: GPL-3.0-or-later */
