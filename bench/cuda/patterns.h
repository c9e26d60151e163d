/* What the plain and the expert versions of the "pattern" group share.  */

#include <cuComplex.h>

#include "common.h"

#define CELL(k, j, i) (((k)*n + (j)) * n + (i))

struct particle
{
  double place[3], speed[3], mass;

  __device__ void
  move ()
  {
    for (int axis = 0; axis < 3; axis++)
      {
        speed[axis] -= 0.01 * mass * place[axis];
        place[axis] += 0.01 * speed[axis];
      }
  }
};

__device__ inline double
pair_energy (double dx, double dy, double dz)
{
  return 1 / sqrt (dx * dx + dy * dy + dz * dz + 0.01);
}

__device__ inline double
integrand (double rate, int k, int m)
{
  return exp (-rate * k / m) * cos (1e-5 * k);
}

__device__ inline double
pull (double dx, double dy)
{
  return exp (-dx * dx - dy * dy);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
