/* Triangular products, tiled as rectangles: nothing outside the triangle may
   change, and nothing outside the arrays may be read.
   { dg-options "-fplugin-arg-accplug-info" }
   { dg-all-parallel } */

#include "support/check.h"

static void
upper (int n, int depth, int first, double *restrict c, double *restrict data)
{
#pragma acc parallel loop if (offload)
  for (int i = 0; i < n; i++)
#pragma acc loop
    for (int j = i + first; j < n; j++) /* { dg-message "rectangle" } */
      {
        double sum = 0;
        for (int k = 0; k < depth; k++) /* { dg-message "tensor cores" } */
          sum += data[k * n + i] * data[k * n + j];
        c[i * n + j] = sum + j - 3 * i;
      }
}

/* The sum is in memory, and its loop is between the parallel ones.  */
static void
lower (int n, int depth, int extra, double *restrict c, double *restrict a)
{
#pragma acc kernels if (offload)
  for (int i = 0; i < n; i++)
    for (int k = 0; k < depth; k++)       /* { dg-message "tensor cores" } */
      for (int j = 0; j < i + extra; j++) /* { dg-message "rectangle" } */
        c[i * n + j] -= 3 * a[i * depth + k] * a[j * depth + k];
}

/* The rows shrink from their ends, and their operands are different arrays.  */
static void
corner (int n, int depth, int *restrict c, int *restrict a, int *restrict b)
{
#pragma acc kernels if (offload)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n - i; j++) /* { dg-message "rectangle" } */
      {
        int far = 0;
        for (int k = 0; k < depth; k++)
          far += abs (a[i * depth + k] - b[j * depth + k]);
        c[j * n + i] = far;
      }
}

int
main (void)
{
  for (int edge = 0; edge < 2; edge++)
    {
      CHECK (double, 20000, upper (137, 41, edge, A, B));
      CHECK (double, 20000, lower (131, 37, edge, A, B));
    }
  CHECK (int, 20000, corner (133, 40, A, B, C));
  CHECK (double, 500000, upper (700, 21, 0, A, B));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
