/* A matrix of M rows times a vector, and its transpose times a vector.  */

#include "forms.h"

extern "C" void
gemv (int n, int m, double *RESTRICT y, const double *RESTRICT a,
      const double *RESTRICT x)
{
  OUTER ()
  for (int row = 0; row < m; row++)
    {
      double sum = 0;
      INNER (reduction (+ : sum))
      for (int column = 0; column < n; column++)
        sum += a[row * n + column] * x[column];
      y[row] = sum;
    }
}

extern "C" void
gemv_transposed (int n, int m, double *RESTRICT y, const double *RESTRICT a,
                 const double *RESTRICT x)
{
  FLAT ()
  for (int column = 0; column < n; column++)
    {
      double sum = 0;
      for (int row = 0; row < m; row++)
        sum += a[row * n + column] * x[row];
      y[column] = sum;
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
