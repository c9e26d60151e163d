/* One step of an acoustic wave: a 25-point stencil on a cube.  */

#include "forms.h"

#define RING(r)                                                                \
  (u[at - (r)] + u[at + (r)] + u[at - (r)*n] + u[at + (r)*n]                   \
   + u[at - (r)*n * n] + u[at + (r)*n * n])

void
wave (int n, int m, float *RESTRICT next, const float *RESTRICT u,
      const float *RESTRICT previous, const float *RESTRICT speed)
{
  NEST (3, )
  for (int k = 4; k < n - 4; k++)
    for (int j = 4; j < n - 4; j++)
      for (int i = 4; i < n - 4; i++)
        {
          int at = (k * n + j) * n + i;
          float laplacian = -8.5417f * u[at] + 1.6f * RING (1) - 0.2f * RING (2)
                            + 0.0254f * RING (3) - 0.0018f * RING (4);
          next[at] = 2 * u[at] - previous[at] + speed[at] * laplacian;
        }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
