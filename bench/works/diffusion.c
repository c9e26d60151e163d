/* M steps of a 5-point stencil, between two arrays that swap.  */

#include "forms.h"

void
diffusion (int n, int m, double *now, double *next)
{
  for (int step = 0; step < m; step++)
    {
      NEST (2, )
      for (int j = 1; j < n - 1; j++)
        for (int i = 1; i < n - 1; i++)
          next[j * n + i]
              = 0.2
                * (now[j * n + i] + now[j * n + i - 1] + now[j * n + i + 1]
                   + now[(j - 1) * n + i] + now[(j + 1) * n + i]);
      double *old = now;
      now = next;
      next = old;
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
