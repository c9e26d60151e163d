/* Scale each of M rows of N scores to probabilities.  */

#include <cmath>

#include "forms.h"

extern "C" void
softmax (int n, int m, float *RESTRICT out, const float *RESTRICT in)
{
  OUTER ()
  for (int row = 0; row < m; row++)
    {
      float peak = -INFINITY, sum = 0;
      INNER (reduction (max : peak))
      for (int i = 0; i < n; i++)
        peak = std::fmax (peak, in[row * n + i]);
      INNER (reduction (+ : sum))
      for (int i = 0; i < n; i++)
        sum += std::exp (in[row * n + i] - peak);
      INNER ()
      for (int i = 0; i < n; i++)
        out[row * n + i] = std::exp (in[row * n + i] - peak) / sum;
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
