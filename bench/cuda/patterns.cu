/* The works of the "pattern" group.  */

#include "patterns.h"

__global__ void
couple_kernel (int n, int m, double *__restrict__ right,
               const double *__restrict__ blocks)
{
  for (int k = 1; X < n && k < m; k++)
    for (int column = 0; column < 5; column++)
      for (int row = 0; row < 5; row++)
        right[(5 * k + row) * n + X]
            -= 0.1 * blocks[(25 * k + 5 * column + row) * n + X]
               * right[(5 * k - 5 + column) * n + X];
}

WORK
couple (int n, int m, double *right, double *blocks)
{
  couple_kernel<<<OVER (n)>>> (n, m, right, blocks);
}

__global__ void
systems_kernel (int n, double *__restrict__ x,
                const double *__restrict__ matrices,
                const double *__restrict__ right)
{
  if (X >= n)
    return;
  double a[5][5], b[5];
  for (int row = 0; row < 5; row++)
    {
      b[row] = right[row * n + X];
      for (int column = 0; column < 5; column++)
        a[row][column]
            = matrices[(5 * column + row) * n + X] + (row == column ? 6 : 0);
    }
  for (int pivot = 0; pivot < 4; pivot++)
    for (int row = pivot + 1; row < 5; row++)
      {
        double factor = a[row][pivot] / a[pivot][pivot];
        for (int column = pivot + 1; column < 5; column++)
          a[row][column] -= factor * a[pivot][column];
        b[row] -= factor * b[pivot];
      }
  for (int row = 4; row >= 0; row--)
    {
      for (int column = row + 1; column < 5; column++)
        b[row] -= a[row][column] * b[column];
      x[row * n + X] = b[row] /= a[row][row];
    }
}

WORK
systems (int n, int, double *x, double *matrices, double *right)
{
  systems_kernel<<<OVER (n)>>> (n, x, matrices, right);
}

__global__ void
lines_kernel (int n, int m, double *__restrict__ x,
              const double *__restrict__ diagonal, double *__restrict__ upper)
{
  if (X >= m)
    return;
  int first = X * n, last = first + n - 1;
  upper[first] = 0;
  for (int at = first + 1; at <= last; at++)
    {
      double pivot = 1 / (2 + diagonal[at] + upper[at - 1]);
      upper[at] = -pivot;
      x[at] = (x[at] + x[at - 1]) * pivot;
    }
  for (int at = last - 1; at >= first; at--)
    x[at] -= upper[at] * x[at + 1];
}

WORK
lines (int n, int m, double *x, double *diagonal, double *upper)
{
  lines_kernel<<<OVER (m)>>> (n, m, x, diagonal, upper);
}

/* A block for each element, and a thread for each point.  */
__global__ void
spectral_kernel (double *__restrict__ w, const double *__restrict__ u,
                 const double *__restrict__ metric,
                 const double *__restrict__ d)
{
  const int n = 8;
  __shared__ double ur[512], us[512], ut[512];
  int i = threadIdx.x, j = threadIdx.y, k = threadIdx.z, at = CELL (k, j, i);
  u += 512 * blockIdx.x;
  metric += 1536 * blockIdx.x;
  double r = 0, s = 0, t = 0;
  for (int l = 0; l < n; l++)
    {
      r += d[l * n + i] * u[CELL (k, j, l)];
      s += d[l * n + j] * u[CELL (k, l, i)];
      t += d[l * n + k] * u[CELL (l, j, i)];
    }
  ur[at] = metric[at] * r;
  us[at] = metric[512 + at] * s;
  ut[at] = metric[1024 + at] * t;
  __syncthreads ();
  r = 0;
  for (int l = 0; l < n; l++)
    r += d[i * n + l] * ur[CELL (k, j, l)] + d[j * n + l] * us[CELL (k, l, i)]
         + d[k * n + l] * ut[CELL (l, j, i)];
  w[512 * blockIdx.x + at] = r;
}

WORK
spectral (int n, int, double *w, double *u, double *metric, double *d)
{
  spectral_kernel<<<n, dim3 (8, 8, 8)>>> (w, u, metric, d);
}

__global__ void
sized_kernel (int n, double *__restrict__ out, const double *__restrict__ in)
{
  int at = CELL (Z, Y, X);
  if (interior (X, n) && interior (Y, n) && interior (Z, n))
    out[at]
        = 0.5 * in[at]
          + 0.125 * (in[at - n * n] + in[at + n * n] + in[at - 1] + in[at + 1]);
}

WORK
sized (int n, int, double *out, double *in)
{
  sized_kernel<<<OVER3 (n)>>> (n, out, in);
}

__global__ void
face_product_kernel (int plane, int end, double *__restrict__ face,
                     const double *__restrict__ u)
{
  if (X < end)
    face[X] = u[X] * u[X + plane];
}

__global__ void
face_change_kernel (int plane, int end, double *__restrict__ change,
                    const double *__restrict__ face)
{
  if (X >= plane && X < end)
    change[X] = face[X] - face[X - plane];
}

WORK
strided (int n, int, double *change, double *face, double *u)
{
  int end = n * n * (n - 1);
  face_product_kernel<<<OVER (end)>>> (n * n, end, face, u);
  face_change_kernel<<<OVER (end)>>> (n * n, end, change, face);
}

/* A block for each row.  */
__global__ void
pairs_kernel (int n, double *total, const double *__restrict__ x,
              const double *__restrict__ y, const double *__restrict__ z)
{
  int i = blockIdx.x;
  double energy = 0;
  for (int j = i + 1 + threadIdx.x; j < n; j += blockDim.x)
    energy += pair_energy (x[i] - x[j], y[i] - y[j], z[i] - z[j]);
  grid_reduce<add> (total, energy);
}

WORK
pairs (int n, int, double *result, double *x, double *y, double *z)
{
  double *total = new_total ();
  pairs_kernel<<<n, 256>>> (n, total, x, y, z);
  *result = fetch (total);
}

__global__ void
heavy_kernel (int n, int m, double *__restrict__ areas,
              const double *__restrict__ rates)
{
  if (X >= n)
    return;
  double area = 0;
  for (int k = 0; k < m; k++)
    area += integrand (rates[X], k, m);
  areas[X] = area;
}

WORK
heavy (int n, int m, double *areas, double *rates)
{
  heavy_kernel<<<OVER (n)>>> (n, m, areas, rates);
}

__global__ void
boxes_kernel (int n, int m, double *__restrict__ potential,
              const int *__restrict__ near, const double *__restrict__ x,
              const double *__restrict__ y)
{
  if (X >= n * m)
    return;
  double sum = potential[X];
  for (int k = 0; k < 27; k++)
    {
      int first = near[27 * (X / m) + k] * m;
      for (int j = first; j < first + m; j++)
        sum += pull (x[X] - x[j], y[X] - y[j]);
    }
  potential[X] = sum;
}

WORK
boxes (int n, int m, double *potential, int *near, double *x, double *y)
{
  boxes_kernel<<<OVER (n * m)>>> (n, m, potential, near, x, y);
}

__global__ void
indices_kernel (size_t side, size_t blocks, float *__restrict__ out,
                const float *__restrict__ in)
{
  size_t at = X, i = at % side, j = at / side % side;
  size_t column = at / (side * side) % blocks;
  size_t row = at / (side * side * blocks);
  if (row < blocks)
    out[at] = in[((column * blocks + row) * (side + 2) + j + 1) * (side + 2) + i
                 + 1];
}

WORK
indices (int n, int m, float *out, float *in)
{
  indices_kernel<<<OVER (n * n * m * m)>>> (n, m, out, in);
}

__global__ void
records_kernel (int n, particle *particles)
{
  if (X < n)
    particles[X].move ();
}

WORK
records (int n, int, particle *particles)
{
  records_kernel<<<OVER (n)>>> (n, particles);
}

__global__ void
products_kernel (int n, int m, float2 *__restrict__ out,
                 const float2 *__restrict__ in, const float2 *__restrict__ taps)
{
  if (X >= n)
    return;
  float2 sum = {};
  for (int k = 0; k < m; k++)
    sum = cuCfmaf (in[X + k], taps[k], sum);
  out[X] = sum;
}

WORK
products (int n, int m, float2 *out, float2 *in, float2 *taps)
{
  products_kernel<<<OVER (n)>>> (n, m, out, in, taps);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
