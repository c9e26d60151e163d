/* The distance between each of N points and each of N others, in M
   dimensions.  */

#include <cmath>

#include "view.h"

extern "C" void
distances (int n, int m, float *RESTRICT out, float *RESTRICT first,
           float *RESTRICT second)
{
  view<float> table = { out, n }, from = { first, m }, to = { second, m };
  NEST (2, )
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      {
        float sum = 0;
        for (int axis = 0; axis < m; axis++)
          {
            float gap = from (i, axis) - to (j, axis);
            sum += gap * gap;
          }
        table (i, j) = std::sqrt (sum);
      }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
