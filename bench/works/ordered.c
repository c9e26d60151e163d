/* Loops whose iterations depend on each other.  Stock GCC would give each a
   single thread, and OpenMP gets no directive.  */

#include "forms.h"

#ifndef STOCK

void
running_sum (int n, int m, double *RESTRICT sums, const double *RESTRICT a)
{
  double sum = 0;
#pragma acc kernels
  for (int i = 0; i < n; i++)
    {
      sum += a[i];
      sums[i] = sum;
    }
}

void
compaction (int n, int m, int *count, float *RESTRICT out,
            const float *RESTRICT in)
{
  int kept = 0;
#pragma acc kernels
  for (int i = 0; i < n; i++)
    if (in[i] > 1)
      out[kept++] = in[i];
  *count = kept;
}

void
gauss_seidel (int n, int m, double *RESTRICT u, const double *RESTRICT f)
{
#pragma acc kernels
  for (int j = 1; j < m - 1; j++)
    for (int i = 1; i < n - 1; i++)
      u[j * n + i] = 0.25
                     * (u[j * n + i - 1] + u[j * n + i + 1] + u[(j - 1) * n + i]
                        + u[(j + 1) * n + i] - f[j * n + i]);
}

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
