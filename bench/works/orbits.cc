/* Solve Kepler's equation for N orbits, each until it has converged.  */

#include <cmath>

#include "forms.h"

extern "C" void
orbits (int n, int, double *RESTRICT anomaly, const double *RESTRICT mean,
        const double *RESTRICT shape)
{
  FLAT ()
  for (int i = 0; i < n; i++)
    {
      double e = 0.6 * shape[i], guess = mean[i], step;
      do
        {
          step = (guess - e * std::sin (guess) - mean[i])
                 / (1 - e * std::cos (guess));
          guess -= step;
        }
      while (std::fabs (step) > 1e-12);
      anomaly[i] = guess;
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
