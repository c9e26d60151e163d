/* Convolve an image with a 7 by 7 filter.  */

#include "forms.h"

constexpr int taps = 7;

extern "C" void
convolution (int n, int m, float *RESTRICT out, const float *RESTRICT in,
             const float *RESTRICT filter)
{
  NEST (2, )
  for (int y = 0; y <= m - taps; y++)
    for (int x = 0; x <= n - taps; x++)
      {
        float sum = 0;
        for (int dy = 0; dy < taps; dy++)
          for (int dx = 0; dx < taps; dx++)
            sum += filter[dy * taps + dx] * in[(y + dy) * n + x + dx];
        out[y * n + x] = sum;
      }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
