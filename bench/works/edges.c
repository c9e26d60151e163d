/* A whole program: blur an image along each axis, then find its edges.  */

#include <math.h>

#include "forms.h"

void
edges (int n, int m, float *RESTRICT out, const float *RESTRICT image,
       float *RESTRICT across, float *RESTRICT blurred)
{
#pragma acc data copyin(image[:n * m]) copyout(out[:n * m])                    \
    create(across[:n * m], blurred[:n * m])
  {
    NEST (2, )
    for (int y = 0; y < m; y++)
      for (int x = 1; x < n - 1; x++)
        across[y * n + x] = 0.25f
                            * (image[y * n + x - 1] + 2 * image[y * n + x]
                               + image[y * n + x + 1]);
    NEST (2, )
    for (int y = 1; y < m - 1; y++)
      for (int x = 1; x < n - 1; x++)
        blurred[y * n + x] = 0.25f
                             * (across[(y - 1) * n + x] + 2 * across[y * n + x]
                                + across[(y + 1) * n + x]);
    NEST (2, )
    for (int y = 0; y < m; y++)
      for (int x = 0; x < n; x++)
        {
          float dx = 0, dy = 0;
          if (x > 1 && x < n - 2 && y > 1 && y < m - 2)
            {
              dx = blurred[y * n + x + 1] - blurred[y * n + x - 1];
              dy = blurred[(y + 1) * n + x] - blurred[(y - 1) * n + x];
            }
          out[y * n + x] = sqrtf (dx * dx + dy * dy);
        }
  }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
