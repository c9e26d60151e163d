/* A finite-volume step along M rows: limited slopes, fluxes, and their
   difference.  */

#include <cmath>
#include <memory>

#include "forms.h"

extern "C" void
flux (int n, int m, double *RESTRICT next, const double *RESTRICT u)
{
  std::unique_ptr<double[]> slopes (new double[(size_t)n * m]);
  std::unique_ptr<double[]> flows (new double[(size_t)n * m]);
  double *slope = slopes.get (), *flow = flows.get ();
#pragma acc data create(slope[ : n * m], flow[ : n * m])
  {
    NEST (2, )
    for (int j = 0; j < m; j++)
      for (int i = 1; i < n - 1; i++)
        {
          double behind = u[j * n + i] - u[j * n + i - 1];
          double ahead = u[j * n + i + 1] - u[j * n + i];
          double least
              = std::fabs (behind) < std::fabs (ahead) ? behind : ahead;
          slope[j * n + i] = behind * ahead > 0 ? least : 0;
        }
    NEST (2, )
    for (int j = 0; j < m; j++)
      for (int i = 1; i < n - 2; i++)
        {
          double left = u[j * n + i] + 0.5 * slope[j * n + i];
          double right = u[j * n + i + 1] - 0.5 * slope[j * n + i + 1];
          flow[j * n + i]
              = 0.25 * (left * left + right * right) - 0.75 * (right - left);
        }
    NEST (2, )
    for (int j = 0; j < m; j++)
      for (int i = 2; i < n - 2; i++)
        next[j * n + i]
            = u[j * n + i] - 0.1 * (flow[j * n + i] - flow[j * n + i - 1]);
  }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
