/* Streams, reductions and histograms in plain CUDA.  */

#include "common.h"

__global__ void
empty_kernel (int n, double *__restrict__ a)
{
  if (X < n)
    a[X] = 0;
}

WORK
empty (int n, int, double *a)
{
  empty_kernel<<<OVER (n)>>> (n, a);
}

__global__ void
triad_kernel (int n, double *__restrict__ a, const double *__restrict__ b,
              const double *__restrict__ c)
{
  if (X < n)
    a[X] = b[X] + 0.4 * c[X];
}

WORK
triad (int n, int, double *a, double *b, double *c)
{
  triad_kernel<<<OVER (n)>>> (n, a, b, c);
}

__global__ void
saxpy_kernel (int n, float *__restrict__ y, const float *__restrict__ x)
{
  if (X < n)
    y[X] += 0.4f * x[X];
}

WORK
saxpy (int n, int, float *y, float *x)
{
  saxpy_kernel<<<OVER (n)>>> (n, y, x);
}

__global__ void
dot_kernel (int n, double *total, const double *__restrict__ a,
            const double *__restrict__ b)
{
  double sum = 0;
  STRIDE (i, n)
    sum += a[i] * b[i];
  grid_reduce<add> (total, sum);
}

WORK
dot (int n, int, double *result, double *a, double *b)
{
  double *total = new_total ();
  dot_kernel<<<STRIDING (n)>>> (n, total, a, b);
  *result = fetch (total);
}

template <typename T>
__global__ void
maths_kernel (int n, T *__restrict__ y, const T *__restrict__ x)
{
  if (X < n)
    y[X] = exp (x[X]) + log (x[X]) + sin (x[X]) + pow (x[X], T (1.7));
}

WORK
maths_double (int n, int, double *y, double *x)
{
  maths_kernel<<<OVER (n)>>> (n, y, x);
}

WORK
maths_float (int n, int, float *y, float *x)
{
  maths_kernel<<<OVER (n)>>> (n, y, x);
}

__global__ void
copy_kernel (int n, double *__restrict__ c, const double *__restrict__ a)
{
  if (X < n)
    c[X] = a[X];
}

__global__ void
scale_kernel (int n, double *__restrict__ b, const double *__restrict__ c)
{
  if (X < n)
    b[X] = 0.4 * c[X];
}

__global__ void
add_kernel (int n, double *__restrict__ c, const double *__restrict__ a,
            const double *__restrict__ b)
{
  if (X < n)
    c[X] = a[X] + b[X];
}

WORK
streams (int n, int m, double *result, double *a, double *b, double *c)
{
  copy_kernel<<<OVER (n)>>> (n, c, a);
  scale_kernel<<<OVER (n)>>> (n, b, c);
  add_kernel<<<OVER (n)>>> (n, c, a, b);
  triad (n, m, a, b, c);
  dot (n, m, result, a, b);
}

__global__ void
max_norm_kernel (int n, double *total, const float *__restrict__ a,
                 const float *__restrict__ b)
{
  float largest = 0;
  STRIDE (i, n)
    largest = fmaxf (largest, fabsf (a[i] - b[i]));
  grid_reduce<maximum> (total, largest);
}

WORK
max_norm (int n, int, float *result, float *a, float *b)
{
  double *total = new_total ();
  max_norm_kernel<<<STRIDING (n)>>> (n, total, a, b);
  *result = fetch (total);
}

__global__ void
sum_kernel (int n, double *total, const double *__restrict__ x)
{
  double sum = 0;
  STRIDE (i, n)
    sum += x[i];
  grid_reduce<add> (total, sum);
}

__global__ void
squares_kernel (int n, double *total, const double *__restrict__ x, double mean)
{
  double sum = 0;
  STRIDE (i, n)
    sum += (x[i] - mean) * (x[i] - mean);
  grid_reduce<add> (total, sum);
}

__global__ void
shift_kernel (int n, double *__restrict__ z, const double *__restrict__ x,
              double mean, double factor)
{
  if (X < n)
    z[X] = (x[X] - mean) * factor;
}

WORK
standardise (int n, int, double *z, double *x)
{
  double *total = new_total ();
  sum_kernel<<<STRIDING (n)>>> (n, total, x);
  double mean = fetch (total) / n;
  squares_kernel<<<STRIDING (n)>>> (n, new_total (), x, mean);
  shift_kernel<<<OVER (n)>>> (n, z, x, mean, 1 / sqrt (fetch (total) / n));
}

__device__ double field[1 << 24], gain;

__global__ void
declared_kernel (int n, double *__restrict__ y, const double *__restrict__ x)
{
  if (X < n)
    y[X] = gain * field[X] + x[X];
}

WORK
declared_setup (int n, int, double *, double *, double *initial)
{
  double value = 0.4;
  cudaMemcpyToSymbol (field, initial, n * sizeof *initial);
  cudaMemcpyToSymbol (gain, &value, sizeof value);
}

WORK
declared (int n, int, double *y, double *x)
{
  declared_kernel<<<OVER (n)>>> (n, y, x);
}

/* An array reduction: each block has its own bins.  */
__global__ void
bins_kernel (int n, int *__restrict__ counts, const int *__restrict__ keys)
{
  __shared__ int own[256];
  own[threadIdx.x] = 0;
  __syncthreads ();
  STRIDE (i, n)
    atomicAdd (&own[keys[i]], 1);
  __syncthreads ();
  atomicAdd (&counts[threadIdx.x], own[threadIdx.x]);
}

WORK
bins (int n, int, int *result, int *keys)
{
  static auto &counts = *new buffer<int> (256);
  cudaMemsetAsync (counts, 0, counts.bytes);
  bins_kernel<<<STRIDING (n)>>> (n, counts, keys);
  counts.copy_to (result);
}

__global__ void
histogram_kernel (int n, int m, int *__restrict__ counts,
                  const float *__restrict__ samples)
{
  if (X >= n)
    return;
  int bin = int ((samples[X] - 0.5f) * float (m));
  if (bin < m)
    atomicAdd (&counts[bin], 1);
}

WORK
histogram (int n, int m, int *counts, float *samples)
{
  cudaMemsetAsync (counts, 0, m * sizeof *counts);
  histogram_kernel<<<OVER (n)>>> (n, m, counts, samples);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
