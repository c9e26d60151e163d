/* A kernel that calls a function of another file, callee.cu.  */

#include "common.h"

extern __device__ double pressure (double density, double energy);

__global__ void
routine_kernel (int n, double *__restrict__ p,
                const double *__restrict__ density,
                const double *__restrict__ energy)
{
  if (X < n)
    p[X] = pressure (density[X], energy[X]);
}

WORK
routine (int n, int, double *p, double *density, double *energy)
{
  routine_kernel<<<OVER (n)>>> (n, p, density, energy);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
