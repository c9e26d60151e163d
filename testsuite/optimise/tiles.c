/* Tiles at sizes that leave ragged edges, and the block that a tile clause asks for.
   { dg-all-parallel } */

#include "support/check.h"

static void
inside (int n, int m, float *restrict out, float *restrict in)
{
#pragma acc parallel loop collapse(2) if (offload)
  for (int j = 1; j < m - 1; j++)
    for (int i = 3; i < n - 1; i++)
      out[j * n + i] = in[j * n + i - 3] + in[(j - 1) * n + i] + 2 * in[(j + 1) * n + i];
}

static void
cube (int n, int *restrict out, int *restrict in)
{
#pragma acc kernels if (offload)
  for (int k = 1; k < n; k++)
    for (int j = 0; j < n; j++)
      for (int i = 1; i < n; i++)
        out[(k * n + j) * n + i] = in[((k - 1) * n + j) * n + i] - in[(k * n + j) * n + i];
}

static void
transposed (int n, int m, short *restrict out, short *restrict in)
{
#pragma acc parallel loop tile(16, 32) if (offload)
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      out[j * n + i] = in[i * m + j] + j;
}

/* Each row has a length of its own.  */
static void
triangle (int n, int *restrict out, int *restrict in)
{
#pragma acc parallel loop if (offload)
  for (int i = 0; i < n; i++)
#pragma acc loop
    for (int j = i; j < n; j += 1 + n % 2)
      out[i * n + j] = in[i] * in[j];
}

static void
pyramid (int n, long *restrict total, long *restrict in)
{
  long sum = 0;
#pragma acc kernels if (offload)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++)
      for (int k = j + (i + j) % 2; k <= i; k += 2)
        sum += in[k] * (i - j);
  *total = sum;
}

int
main (void)
{
  CHECK (float, 600000, inside (771, 703, A + 5, B));
  CHECK (int, 400000, cube (71, A, B));
  CHECK (short, 200000, transposed (401, 403, A, B));
  CHECK (int, 100000, triangle (300, A, B));
  CHECK (int, 100000, triangle (301, A, B));
  CHECK (long, 100, pyramid (70, A, B));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
