/* Move N particles, and share each one's charge among four cells of M by M.  */

#include "forms.h"

struct particle
{
  double x, y, u, v;
};

void
deposit (int n, int m, double *RESTRICT charge, struct particle *RESTRICT next,
         const struct particle *RESTRICT now)
{
  NEST (1, )
  for (int i = 0; i < n; i++)
    {
      struct particle one = now[i];
      one.x += 0.001 * (one.u - 1);
      one.y += 0.001 * (one.v - 1);
      next[i] = one;
      double x = (one.x - 0.49) * 0.97 * (m - 1),
             y = (one.y - 0.49) * 0.97 * (m - 1);
      int cell = (int)y * m + (int)x;
      x -= (int)x;
      y -= (int)y;
      ATOMIC
      charge[cell] += (1 - x) * (1 - y);
      ATOMIC
      charge[cell + 1] += x * (1 - y);
      ATOMIC
      charge[cell + m] += (1 - x) * y;
      ATOMIC
      charge[cell + m + 1] += x * y;
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
