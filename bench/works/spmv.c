/* A sparse matrix in CSR form times a vector.  */

#include "forms.h"

void
spmv (int n, int m, double *RESTRICT y, const int *RESTRICT starts,
      const int *RESTRICT columns, const double *RESTRICT values,
      const double *RESTRICT x)
{
  OUTER ()
  for (int row = 0; row < n; row++)
    {
      double sum = 0;
      int first = starts[row], end = starts[row + 1];
      INNER (reduction (+ : sum))
      for (int entry = first; entry < end; entry++)
        sum += values[entry] * x[columns[entry]];
      y[row] = sum;
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
