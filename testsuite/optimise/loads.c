/* Loads that run ahead of their iteration, and values that stay in a register
   from one iteration to the next.
   { dg-options "-fplugin-arg-accplug-info" }
   { dg-all-parallel } */

#include "support/check.h"

static void
sweeps (int n, int m, long *restrict x, long *restrict a, long *restrict b)
{
  long upper[m + 1], right[m + 1];
#pragma acc parallel loop private(upper, right) if (offload)
  for (int i = 0; i < n; i++)
    {
      upper[0] = right[0] = i;
      for (int k = 1; k <= m; k++) /* { dg-message "ahead.*register" } */
        {
          upper[k] = a[k * n + i] + upper[k - 1] / 2;
          right[k] = b[k * n + i] - right[k - 1] + upper[k];
        }
      for (int k = m - 1; k >= 0; k--) /* { dg-message "ahead.*register" } */
        x[k * n + i] = right[k] - upper[k] + x[(k + 1) * n + i];
    }
}

/* In place, and through pointers that may be one and the same.  */
static void
running (int n, int m, long *out, long *in)
{
#pragma acc parallel loop if (offload)
  for (int i = 0; i < n; i++)
    {
      long total = 0;
      for (int k = 0; k < m; k++) /* { dg-message "ahead" } */
        {
          total = total / 3 + in[k * n + i];
          out[k * n + i] += total;
        }
    }
}

int
main (void)
{
  for (int m = 0; m < 20; m++)
    {
      CHECK (long, 1000, sweeps (45, m, A, B, C));
      CHECK (long, 1000, running (45, m, A, B));
      CHECK (long, 1000, running (45, m, A, A));
      CHECK (long, 1000, running (45, m, A + 45, A));
    }
  /* Private arrays that leave shared memory to few threads, and that are too long
     for it.  */
  CHECK (long, 10000, sweeps (70, 50, A, B, C));
  CHECK (long, 10000, sweeps (70, 130, A, B, C));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
