/* Dense and sparse matrices, and n-body, in plain CUDA.  */

#include "common.h"

__global__ void
dgemm_kernel (int n, double *__restrict__ c, const double *__restrict__ a,
              const double *__restrict__ b)
{
  int i = Y, j = X;
  if (i >= n || j >= n)
    return;
  double sum = 0;
  for (int k = 0; k < n; k++)
    sum += a[i * n + k] * b[k * n + j];
  c[i * n + j] = sum;
}

WORK
dgemm (int n, int, double *c, double *a, double *b)
{
  dgemm_kernel<<<OVER2 (n, n)>>> (n, c, a, b);
}

__global__ void
sgemm_kernel (int n, int m, float *__restrict__ c, const float *__restrict__ a,
              const float *__restrict__ b)
{
  int i = X, j = Y;
  if (i >= n || j >= n)
    return;
  float sum = 0;
  for (int k = 0; k < m; k++)
    sum += a[k * n + i] * b[j * m + k];
  c[j * n + i] = sum + 0.5f * c[j * n + i];
}

WORK
sgemm (int n, int m, float *c, float *a, float *b)
{
  sgemm_kernel<<<OVER2 (n, n)>>> (n, m, c, a, b);
}

__global__ void
block_rows_kernel (int n, double *__restrict__ sums,
                   const double *__restrict__ a)
{
  double sum = 0;
  for (int i = threadIdx.x; i < n; i += 256)
    sum += a[blockIdx.x * n + i];
  sum = block_reduce<add> (sum);
  if (threadIdx.x == 0)
    sums[blockIdx.x] = sum;
}

__global__ void
warp_rows_kernel (int n, int m, double *__restrict__ sums,
                  const double *__restrict__ a)
{
  int row = X / 32;
  if (row >= m)
    return;
  double sum = 0;
  for (int i = threadIdx.x % 32; i < n; i += 32)
    sum += a[row * n + i];
  sum = warp_reduce<add> (sum);
  if (threadIdx.x % 32 == 0)
    sums[row] = sum;
}

WORK
row_sums (int n, int m, double *sums, double *a)
{
  if (n >= 1024)
    block_rows_kernel<<<m, 256>>> (n, sums, a);
  else
    warp_rows_kernel<<<OVER (32 * m)>>> (n, m, sums, a);
}

__global__ void
gemv_kernel (int n, double *__restrict__ y, const double *__restrict__ a,
             const double *__restrict__ x)
{
  double sum = 0;
  for (int i = threadIdx.x; i < n; i += 256)
    sum += a[blockIdx.x * n + i] * x[i];
  sum = block_reduce<add> (sum);
  if (threadIdx.x == 0)
    y[blockIdx.x] = sum;
}

WORK
gemv (int n, int m, double *y, double *a, double *x)
{
  gemv_kernel<<<m, 256>>> (n, y, a, x);
}

__global__ void
gemv_transposed_kernel (int n, int m, double *__restrict__ y,
                        const double *__restrict__ a,
                        const double *__restrict__ x)
{
  if (X >= n)
    return;
  double sum = 0;
  for (int row = 0; row < m; row++)
    sum += a[row * n + X] * x[row];
  y[X] = sum;
}

/* Few threads, so small blocks, to reach every multiprocessor.  */
WORK
gemv_transposed (int n, int m, double *y, double *a, double *x)
{
  gemv_transposed_kernel<<<(n + 63) / 64, 64>>> (n, m, y, a, x);
}

/* Through a tile, since nothing else coalesces both sides.  */
__global__ void
transpose_kernel (int n, int m, float *__restrict__ out,
                  const float *__restrict__ in)
{
  __shared__ float tile[32][33];
  int left = blockIdx.x * 32, top = blockIdx.y * 32, lane = threadIdx.x;
  for (int k = threadIdx.y; k < 32; k += 8)
    if (top + k < m && left + lane < n)
      tile[k][lane] = in[(top + k) * n + left + lane];
  __syncthreads ();
  for (int k = threadIdx.y; k < 32; k += 8)
    if (left + k < n && top + lane < m)
      out[(left + k) * m + top + lane] = tile[lane][k];
}

WORK
transpose (int n, int m, float *out, float *in)
{
  transpose_kernel<<<OVER2 (n, (m + 3) / 4)>>> (n, m, out, in);
}

__global__ void
spmv_kernel (int n, double *__restrict__ y, const int *__restrict__ starts,
             const int *__restrict__ columns, const double *__restrict__ values,
             const double *__restrict__ x)
{
  int row = X / 32;
  if (row >= n)
    return;
  double sum = 0;
  for (int entry = starts[row] + threadIdx.x % 32; entry < starts[row + 1];
       entry += 32)
    sum += values[entry] * x[columns[entry]];
  sum = warp_reduce<add> (sum);
  if (threadIdx.x % 32 == 0)
    y[row] = sum;
}

WORK
spmv (int n, int, double *y, int *starts, int *columns, double *values,
      double *x)
{
  spmv_kernel<<<OVER (32 * n)>>> (n, y, starts, columns, values, x);
}

__global__ void
nbody_kernel (int n, float *__restrict__ ax, float *__restrict__ ay,
              float *__restrict__ az, const float *__restrict__ x,
              const float *__restrict__ y, const float *__restrict__ z,
              const float *__restrict__ mass)
{
  int i = X;
  if (i >= n)
    return;
  float fx = 0, fy = 0, fz = 0;
  for (int j = 0; j < n; j++)
    {
      float dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
      float inverse = 1 / sqrtf (dx * dx + dy * dy + dz * dz + 0.01f);
      float pull = mass[j] * inverse * inverse * inverse;
      fx += dx * pull;
      fy += dy * pull;
      fz += dz * pull;
    }
  ax[i] = fx;
  ay[i] = fy;
  az[i] = fz;
}

WORK
nbody (int n, int, float *ax, float *ay, float *az, float *x, float *y,
       float *z, float *mass)
{
  nbody_kernel<<<(n + 127) / 128, 128>>> (n, ax, ay, az, x, y, z, mass);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
