/* Kernels on arrays of records.  */

#include <complex>

#include "forms.h"

struct particle
{
  double place[3], speed[3], mass;
};

extern "C" void
records (int n, int m, particle *particles)
{
  FLAT ()
  for (int i = 0; i < n; i++)
    for (int axis = 0; axis < 3; axis++)
      {
        particle &own = particles[i];
        own.speed[axis] -= 0.01 * own.mass * own.place[axis];
        own.place[axis] += 0.01 * own.speed[axis];
      }
}

/* A filter with M complex taps.  */
extern "C" void
products (int n, int m, std::complex<float> *RESTRICT out,
          const std::complex<float> *RESTRICT in,
          const std::complex<float> *RESTRICT taps)
{
  FLAT ()
  for (int i = 0; i < n; i++)
    {
      std::complex<float> sum = 0;
      for (int k = 0; k < m; k++)
        sum += in[i + k] * taps[k];
      out[i] = sum;
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
