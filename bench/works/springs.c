/* The forces on N particles in a plane, each tied to M others from a list.  */

#include <math.h>

#include "forms.h"

void
springs (int n, int m, double *RESTRICT fx, double *RESTRICT fy,
         const double *RESTRICT x, const double *RESTRICT y,
         const int *RESTRICT others)
{
  FLAT ()
  for (int i = 0; i < n; i++)
    {
      double across = 0, up = 0;
      for (int tie = 0; tie < m; tie++)
        {
          int other = others[tie * n + i];
          double dx = x[other] - x[i], dy = y[other] - y[i];
          double pull = 1 - 0.1 / sqrt (dx * dx + dy * dy + 0.01);
          across += pull * dx;
          up += pull * dy;
        }
      fx[i] = across;
      fy[i] = up;
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
