/* The products of each pair of N series of M samples: half of a symmetric
   matrix.  */

#include "forms.h"

void
covariance (int n, int m, double *RESTRICT c, const double *RESTRICT data)
{
  OUTER ()
  for (int i = 0; i < n; i++)
    {
      INNER ()
      for (int j = i; j < n; j++)
        {
          double sum = 0;
          for (int k = 0; k < m; k++)
            sum += data[k * n + i] * data[k * n + j];
          c[i * n + j] = sum / m;
        }
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
