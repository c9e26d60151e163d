/* The sum of each of M rows of N elements.  */

#include "forms.h"

void
row_sums (int n, int m, double *RESTRICT sums, const double *RESTRICT a)
{
  OUTER ()
  for (int row = 0; row < m; row++)
    {
      double sum = 0;
      INNER (reduction (+ : sum))
      for (int i = 0; i < n; i++)
        sum += a[row * n + i];
      sums[row] = sum;
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
