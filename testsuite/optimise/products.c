/* Products through shared memory, at sizes that leave ragged edges and a short
   last chunk.
   { dg-options "-fplugin-arg-accplug-info" }
   { dg-all-parallel } */

#include "support/check.h"

static void
by_rows (int n, int m, int depth, double *c, double *a, double *b)
{
#pragma acc parallel loop collapse(2) if (offload)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      {
        double sum = 0;
        for (int k = 0; k < depth; k++) /* { dg-message "shared memory.*tensor" } */
          sum += a[i * depth + k] * b[k * m + j];
        c[i * m + j] = sum + 2 * c[i * m + j];
      }
}

/* The sum is in memory, and its loop is between the parallel ones.  */
static void
interchanged (int n, int m, int depth, float *c, float *a, float *b)
{
#pragma acc kernels if (offload)
  for (int i = 0; i < n; i++)
    for (int k = 0; k < depth; k++) /* { dg-message "shared memory" } */
      for (int j = 0; j < m; j++)
        c[i * m + j] += a[k * n + i] * b[j * depth + k];
}

/* A batch, another operator, and the index as a value.  */
static void
shortest (int n, int depth, int *c, int *a, int *b)
{
#pragma acc parallel loop collapse(3) if (offload)
  for (int batch = 0; batch < 2; batch++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        {
          int best = 1000;
#pragma acc loop seq
          for (int k = depth; k-- > 0;) /* { dg-message "shared memory" } */
            {
              int way = a[i * depth + k] + b[(batch * depth + k) * n + j] + k;
              best = way < best ? way : best;
            }
          c[(batch * n + i) * n + j] = best;
        }
}

/* A batch of products that are too small for tiles, with a sum over all.  */
static void
small_ones (int count, int n, long *restrict c, long *restrict a, long *restrict b)
{
  long total = 0;
#pragma acc parallel loop collapse(3) reduction(+ : total) if (offload)
  for (int batch = 0; batch < count; batch++) /* { dg-message "several of its" } */
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        {
          long sum = batch;
          for (int k = 0; k < n; k++)
            sum += a[i * n + k] * b[(batch * n + k) * n + j];
          total += c[(batch * n + i) * n + j] += sum;
        }
  a[0] = total;
}

int
main (void)
{
  for (int depth = 0; depth < 100; depth += 33)
    {
      CHECK (double, 20000, by_rows (131, 129, depth, A, B, C));
      CHECK (float, 20000, interchanged (130, 137, depth, A, B, C));
      CHECK (int, 30000, shortest (97, depth, A, B, C));
    }
  CHECK (long, 280000, small_ones (11003, 5, A, B, C));
  CHECK (double, 500000, by_rows (701, 650, 19, A, B, C));
  CHECK (double, 2200000, by_rows (1460, 1450, 17, A, B, C));
  CHECK (float, 2200000, interchanged (1500, 1451, 9, A, B, C));
  /* The result is an operand too, so nothing can be staged.  */
  CHECK (float, 40000, interchanged (130, 137, 1, A, A + 20000, C));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
