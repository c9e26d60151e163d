/* The works of the "step" group.  Temporaries are allocated once.  */

#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/scan.h>

#include "common.h"

#define AT(a, right, up) a[(Y + (up)) * n + X + (right)]

/* Whether the thread's point keeps these distances from the grid's sides.  */
__device__ static bool
within (int n, int m, int left, int right, int bottom, int top)
{
  return X >= left && X < n - right && Y >= bottom && Y < m - top;
}

/* Room for COUNT doubles, until the next call.  */
static double *
scratch (size_t count)
{
  static double *space;
  static size_t room;
  if (count > room)
    {
      cudaFree (space);
      cudaMalloc (&space, (room = count) * sizeof *space);
    }
  return space;
}

__global__ void
curve_kernel (int n, int m, double *__restrict__ curved,
              const double *__restrict__ u)
{
  if (within (n, m, 1, 1, 1, 1))
    AT (curved, 0, 0) = AT (u, -1, 0) + AT (u, 1, 0) + AT (u, 0, -1)
                        + AT (u, 0, 1) - 4 * AT (u, 0, 0);
}

template <int right, int up>
__global__ void
face_kernel (int n, int m, double *__restrict__ face,
             const double *__restrict__ curved, const double *__restrict__ u)
{
  if (within (n, m, 2 - right, 2, 2 - up, 2))
    AT (face, 0, 0) = (AT (curved, right, up) - AT (curved, 0, 0))
                      * (AT (u, right, up) + AT (u, 0, 0));
}

__global__ void
balance_kernel (int n, int m, double *__restrict__ result,
                const double *__restrict__ u, const double *__restrict__ east,
                const double *__restrict__ north)
{
  if (within (n, m, 2, 2, 2, 2))
    AT (result, 0, 0) = AT (u, 0, 0)
                        - 0.01
                              * (AT (east, 0, 0) - AT (east, -1, 0)
                                 + AT (north, 0, 0) - AT (north, 0, -1));
}

WORK
chain (int n, int m, double *result, double *u)
{
  size_t size = (size_t)n * m;
  double *curved = scratch (3 * size);
  double *east = curved + size, *north = east + size;
  curve_kernel<<<OVER2 (n, m)>>> (n, m, curved, u);
  face_kernel<1, 0><<<OVER2 (n, m)>>> (n, m, east, curved, u);
  face_kernel<0, 1><<<OVER2 (n, m)>>> (n, m, north, curved, u);
  balance_kernel<<<OVER2 (n, m)>>> (n, m, result, u, east, north);
}

__global__ void
slope_kernel (int n, int m, double *__restrict__ slope,
              const double *__restrict__ u)
{
  if (!within (n, m, 1, 1, 0, 0))
    return;
  double behind = AT (u, 0, 0) - AT (u, -1, 0);
  double ahead = AT (u, 1, 0) - AT (u, 0, 0);
  double least = fabs (behind) < fabs (ahead) ? behind : ahead;
  AT (slope, 0, 0) = behind * ahead > 0 ? least : 0;
}

__global__ void
flow_kernel (int n, int m, double *__restrict__ flow,
             const double *__restrict__ slope, const double *__restrict__ u)
{
  if (!within (n, m, 1, 2, 0, 0))
    return;
  double left = AT (u, 0, 0) + 0.5 * AT (slope, 0, 0);
  double right = AT (u, 1, 0) - 0.5 * AT (slope, 1, 0);
  AT (flow, 0, 0)
      = 0.25 * (left * left + right * right) - 0.75 * (right - left);
}

__global__ void
difference_kernel (int n, int m, double *__restrict__ next,
                   const double *__restrict__ flow,
                   const double *__restrict__ u)
{
  if (within (n, m, 2, 2, 0, 0))
    AT (next, 0, 0) = AT (u, 0, 0) - 0.1 * (AT (flow, 0, 0) - AT (flow, -1, 0));
}

WORK
flux (int n, int m, double *next, double *u)
{
  size_t size = (size_t)n * m;
  double *slope = scratch (2 * size), *flow = slope + size;
  slope_kernel<<<OVER2 (n, m)>>> (n, m, slope, u);
  flow_kernel<<<OVER2 (n, m)>>> (n, m, flow, slope, u);
  difference_kernel<<<OVER2 (n, m)>>> (n, m, next, flow, u);
}

__global__ void
diffusion_kernel (int n, double *__restrict__ next,
                  const double *__restrict__ now)
{
  if (within (n, n, 1, 1, 1, 1))
    AT (next, 0, 0) = 0.2
                      * (AT (now, 0, 0) + AT (now, -1, 0) + AT (now, 1, 0)
                         + AT (now, 0, -1) + AT (now, 0, 1));
}

WORK
diffusion (int n, int m, double *now, double *next)
{
  for (int step = 0; step < m; step++)
    {
      diffusion_kernel<<<OVER2 (n, n)>>> (n, next, now);
      std::swap (now, next);
    }
}

WORK
running_sum (int n, int, double *sums, double *a)
{
  thrust::inclusive_scan (thrust::device, a, a + n, sums);
}

WORK
compaction (int n, int, int *count, float *out, float *in)
{
  *count = int (thrust::copy_if (thrust::device, in, in + n, out, above_one ())
                - out);
}

__global__ void
diagonal_kernel (int n, int m, int diagonal, double *__restrict__ u,
                 const double *__restrict__ f)
{
  int j = X, i = diagonal - j, at = j * n + i;
  if (interior (i, n) && interior (j, m))
    u[at] = 0.25 * (u[at - 1] + u[at + 1] + u[at - n] + u[at + n] - f[at]);
}

WORK
gauss_seidel (int n, int m, double *u, double *f)
{
  for (int diagonal = 2; diagonal <= n + m - 4; diagonal++)
    diagonal_kernel<<<OVER (m)>>> (n, m, diagonal, u, f);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
