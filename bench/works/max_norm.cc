/* The largest difference between two vectors.  */

#include <cmath>

#include "forms.h"

extern "C" void
max_norm (int n, int, float *result, const float *RESTRICT a,
          const float *RESTRICT b)
{
  float largest = 0;
  FLAT (reduction (max : largest))
  for (int i = 0; i < n; i++)
    largest = std::fmax (largest, std::fabs (a[i] - b[i]));
  *result = largest;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
