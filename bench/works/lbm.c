/* One step of a D2Q9 lattice Boltzmann method on a periodic grid.  */

#include "forms.h"

#define FROM(q, x, y) in[((q)*m + (y)) * n + (x)]
#define RELAX(q, weight, along)                                                \
  out[((q)*m + y) * n + x]                                                     \
      = 0.2f * f##q                                                            \
        + 0.8f * (weight)*density * (base + (along) * (3 + 4.5f * (along)))

void
lbm (int n, int m, float *RESTRICT out, const float *RESTRICT in)
{
  NEST (2, )
  for (int y = 0; y < m; y++)
    for (int x = 0; x < n; x++)
      {
        int west = x == 0 ? n - 1 : x - 1, east = x == n - 1 ? 0 : x + 1;
        int south = y == 0 ? m - 1 : y - 1, north = y == m - 1 ? 0 : y + 1;
        float f0 = FROM (0, x, y), f1 = FROM (1, west, y);
        float f2 = FROM (2, x, south), f3 = FROM (3, east, y);
        float f4 = FROM (4, x, north), f5 = FROM (5, west, south);
        float f6 = FROM (6, east, south), f7 = FROM (7, east, north);
        float f8 = FROM (8, west, north);
        float density = f0 + f1 + f2 + f3 + f4 + f5 + f6 + f7 + f8;
        float u = (f1 + f5 + f8 - f3 - f6 - f7) / density;
        float v = (f2 + f5 + f6 - f4 - f7 - f8) / density;
        float base = 1 - 1.5f * (u * u + v * v);
        RELAX (0, 4.0f / 9, 0);
        RELAX (1, 1.0f / 9, u);
        RELAX (2, 1.0f / 9, v);
        RELAX (3, 1.0f / 9, -u);
        RELAX (4, 1.0f / 9, -v);
        RELAX (5, 1.0f / 36, u + v);
        RELAX (6, 1.0f / 36, v - u);
        RELAX (7, 1.0f / 36, -u - v);
        RELAX (8, 1.0f / 36, u - v);
      }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
