/* A whole program: M rounds of k-means on points in a plane.  */

#include "forms.h"

enum
{
  CLUSTERS = 64
};

void
kmeans (int n, int m, double *RESTRICT centres, int *RESTRICT labels,
        const double *RESTRICT x, const double *RESTRICT y)
{
  double sums[3 * CLUSTERS];
#pragma acc data copy(centres[:2 * CLUSTERS]) copyin(x[:n], y[:n])             \
                                                         copyout(labels[:n])   \
                                                             create(sums)
  for (int round = 0; round < m; round++)
    {
      FLAT ()
      for (int k = 0; k < 3 * CLUSTERS; k++)
        sums[k] = 0;
      NEST (1, )
      for (int i = 0; i < n; i++)
        {
          double least = 1e30;
          int best = 0;
          for (int k = 0; k < CLUSTERS; k++)
            {
              double dx = x[i] - centres[2 * k], dy = y[i] - centres[2 * k + 1];
              double distance = dx * dx + dy * dy;
              if (distance < least)
                {
                  least = distance;
                  best = k;
                }
            }
          labels[i] = best;
          ATOMIC
          sums[3 * best] += x[i];
          ATOMIC
          sums[3 * best + 1] += y[i];
          ATOMIC
          sums[3 * best + 2] += 1;
        }
      FLAT ()
      for (int k = 0; k < CLUSTERS; k++)
        if (sums[3 * k + 2] > 0)
          {
            centres[2 * k] = sums[3 * k] / sums[3 * k + 2];
            centres[2 * k + 1] = sums[3 * k + 1] / sums[3 * k + 2];
          }
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
