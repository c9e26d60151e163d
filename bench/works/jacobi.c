/* Jacobi's iteration with its convergence test, for at most M sweeps.  */

#include <math.h>

#include "forms.h"

void
jacobi (int n, int m, double *result, double *RESTRICT a, double *RESTRICT next)
{
  double error = 1;
  for (int sweep = 0; sweep < m && error > 1e-12; sweep++)
    {
      error = 0;
      NEST (2, reduction (max : error))
      for (int j = 1; j < n - 1; j++)
        for (int i = 1; i < n - 1; i++)
          {
            next[j * n + i] = 0.25
                              * (a[j * n + i - 1] + a[j * n + i + 1]
                                 + a[(j - 1) * n + i] + a[(j + 1) * n + i]);
            error = fmax (error, fabs (next[j * n + i] - a[j * n + i]));
          }
      NEST (2, )
      for (int j = 1; j < n - 1; j++)
        for (int i = 1; i < n - 1; i++)
          a[j * n + i] = next[j * n + i];
    }
  *result = error;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
