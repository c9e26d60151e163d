/* Tuned versions of the "pattern" group.  A work with none here is as fast as
   we can make it in patterns.cu.  */

#include "patterns.h"

/* Both cells stay in registers, and all of a block is loaded at once.  */
__global__ void
couple_kernel (int n, int m, double *__restrict__ right,
               const double *__restrict__ blocks)
{
  if (X >= n)
    return;
  double before[5], now[5];
  for (int row = 0; row < 5; row++)
    before[row] = right[row * n + X];
#pragma unroll 2
  for (int k = 1; k < m; k++)
    {
      for (int row = 0; row < 5; row++)
        {
          now[row] = right[(5 * k + row) * n + X];
          for (int column = 0; column < 5; column++)
            now[row] -= 0.1 * blocks[(25 * k + 5 * column + row) * n + X]
                        * before[column];
        }
      for (int row = 0; row < 5; row++)
        right[(5 * k + row) * n + X] = before[row] = now[row];
    }
}

WORK
couple (int n, int m, double *right, double *blocks)
{
  couple_kernel<<<(n + 31) / 32, 32>>> (n, m, right, blocks);
}

/* A warp has 32 lines, and moves pieces of them through shared memory.  */
const int PIECE = 16;
typedef double line_pieces[32][PIECE + 1];

template <bool inwards>
__device__ void
move_pieces (int n, int m, int start, line_pieces pieces, double *array)
{
  __syncwarp ();
  int along = threadIdx.x % PIECE;
#pragma unroll
  for (int pass = 0; pass < PIECE; pass++)
    {
      int own = pass * (32 / PIECE) + threadIdx.x / PIECE;
      int line = 32 * blockIdx.x + own, at = line * n + start + along;
      if (line < m && start + along < n && inwards)
        pieces[own][along] = array[at];
      else if (line < m && start + along < n)
        array[at] = pieces[own][along];
    }
  __syncwarp ();
}

__global__ void
lines_kernel (int n, int m, double *x, double *diagonal, double *upper)
{
  __shared__ line_pieces values, factors;
  double *value = values[threadIdx.x], *factor = factors[threadIdx.x];
  double last = 0, last_upper = 0;
  int start = 0;
  for (; start < n; start += PIECE)
    {
      move_pieces<true> (n, m, start, values, x);
      move_pieces<true> (n, m, start, factors, diagonal);
      for (int i = 0; i < min (PIECE, n - start); i++)
        {
          double pivot = 1 / (2 + factor[i] + last_upper);
          factor[i] = last_upper = start + i ? -pivot : 0;
          value[i] = last = start + i ? (value[i] + last) * pivot : value[i];
        }
      move_pieces<false> (n, m, start, values, x);
      move_pieces<false> (n, m, start, factors, upper);
    }
  for (start -= PIECE; start >= 0; start -= PIECE)
    {
      move_pieces<true> (n, m, start, values, x);
      move_pieces<true> (n, m, start, factors, upper);
      for (int i = min (PIECE, n - 1 - start) - 1; i >= 0; i--)
        value[i] = last = value[i] - factor[i] * last;
      move_pieces<false> (n, m, start, values, x);
    }
}

WORK
lines (int n, int m, double *x, double *diagonal, double *upper)
{
  lines_kernel<<<(m + 31) / 32, 32>>> (n, m, x, diagonal, upper);
}

/* A thread keeps a column of the element in registers, and the block goes
   through it plane by plane.  */
__global__ void
spectral_kernel (double *__restrict__ w, const double *__restrict__ u,
                 const double *__restrict__ metric,
                 const double *__restrict__ matrix)
{
  __shared__ double d[8][9], plane[8][9], ur[8][9], us[8][9];
  int i = threadIdx.x, j = threadIdx.y, at = 8 * j + i;
  u += 512 * blockIdx.x + at;
  metric += 1536 * blockIdx.x + at;
  double column[8], result[8] = {};
  d[j][i] = matrix[at];
  for (int k = 0; k < 8; k++)
    column[k] = u[64 * k];
#pragma unroll
  for (int k = 0; k < 8; k++)
    {
      double along[3]
          = { metric[64 * k], metric[512 + 64 * k], metric[1024 + 64 * k] };
      plane[j][i] = column[k];
      __syncthreads ();
      double r = 0, s = 0, t = 0;
      for (int l = 0; l < 8; l++)
        {
          r += d[l][i] * plane[j][l];
          s += d[l][j] * plane[l][i];
          t += d[l][k] * column[l];
        }
      ur[j][i] = along[0] * r;
      us[j][i] = along[1] * s;
      t *= along[2];
      __syncthreads ();
      for (int l = 0; l < 8; l++)
        {
          result[k] += d[i][l] * ur[j][l] + d[j][l] * us[l][i];
          result[l] += d[l][k] * t;
        }
    }
  for (int k = 0; k < 8; k++)
    w[512 * blockIdx.x + 64 * k + at] = result[k];
}

WORK
spectral (int n, int, double *w, double *u, double *metric, double *d)
{
  spectral_kernel<<<n, dim3 (8, 8)>>> (w, u, metric, d);
}

/* A thread takes this many planes.  */
const int PLANES = 8;

__global__ void
sized_kernel (int n, double *__restrict__ out, const double *__restrict__ in)
{
  int plane = n * n, first = 1 + PLANES * blockIdx.y;
  if (!interior (X % n, n) || !interior (X / n, n))
    return;
  double column[PLANES + 2];
  for (int k = 0; k < PLANES + 2; k++)
    column[k] = in[min (first + k - 1, n - 1) * plane + X];
  for (int k = 0; k < PLANES; k++)
    {
      int at = min (first + k, n - 2) * plane + X;
      double value
          = 0.5 * column[k + 1]
            + 0.125 * (column[k] + column[k + 2] + in[at - 1] + in[at + 1]);
      if (first + k < n - 1)
        out[at] = value;
    }
}

WORK
sized (int n, int, double *out, double *in)
{
  sized_kernel<<<dim3 ((n * n + 255) / 256, (n + PLANES - 3) / PLANES), 256>>> (
      n, out, in);
}

__global__ void
strided_kernel (int n, double *__restrict__ change, double *__restrict__ face,
                const double *__restrict__ u)
{
  int plane = n * n, first = PLANES * blockIdx.y;
  if (X >= plane)
    return;
  double column[PLANES + 2];
  for (int k = 0; k < PLANES + 2; k++)
    column[k] = u[max (min (first + k - 1, n - 1), 0) * plane + X];
  for (int k = 0; k < PLANES; k++)
    {
      int at = (first + k) * plane + X;
      double above = column[k + 1] * column[k + 2];
      if (first + k < n - 1)
        face[at] = above;
      if (interior (first + k, n))
        change[at] = above - column[k] * column[k + 1];
    }
}

WORK
strided (int n, int, double *change, double *face, double *u)
{
  strided_kernel<<<dim3 ((n * n + 255) / 256, (n + PLANES - 2) / PLANES),
                   256>>> (n, change, face, u);
}

/* Four lanes take each short row, and list the long ones for a block each.  */
const int LONG_ROW = 128, MOST_LONG_ROWS = 1 << 20;

struct matrix_product
{
  double *y;
  const int *starts, *columns;
  const double *values, *x;

  __device__ double
  share (int row, int lane, int lanes) const
  {
    double sum = 0;
#pragma unroll 4
    for (int at = starts[row] + lane; at < starts[row + 1]; at += lanes)
      sum += values[at] * x[columns[at]];
    return sum;
  }
};

__global__ void
short_rows_kernel (int n, matrix_product product, int *list)
{
  int row = min (X / 4, n - 1);
  bool is_long = product.starts[row + 1] - product.starts[row] > LONG_ROW;
  double sum = is_long ? 0 : product.share (row, X % 4, 4);
  sum += __shfl_down_sync (~0u, sum, 2);
  sum += __shfl_down_sync (~0u, sum, 1);
  if (X == 4 * row && is_long)
    list[1 + atomicAdd (list, 1)] = row;
  else if (X == 4 * row)
    product.y[row] = sum;
}

__global__ void
long_rows_kernel (matrix_product product, const int *list)
{
  for (int place = blockIdx.x; place < list[0]; place += gridDim.x)
    {
      int row = list[1 + place];
      double sum = block_reduce<add> (product.share (row, threadIdx.x, 256));
      if (threadIdx.x == 0)
        product.y[row] = sum;
      __syncthreads ();
    }
}

WORK
spmv (int n, int, double *y, int *starts, int *columns, double *values,
      double *x)
{
  static auto &list = *new buffer<int> (MOST_LONG_ROWS);
  matrix_product product = { y, starts, columns, values, x };
  cudaMemsetAsync (list, 0, sizeof (int));
  short_rows_kernel<<<OVER (4 * n)>>> (n, product, list);
  long_rows_kernel<<<std::min (n / 64 + 1, 16384), 256>>> (product, list);
}

/* A block has 256 rows and 64 columns, which lie in shared memory.  */
__global__ void
pairs_kernel (int n, double *total, const double *__restrict__ x,
              const double *__restrict__ y, const double *__restrict__ z)
{
  __shared__ double3 others[64];
  int first = 64 * blockIdx.y, count = min (64, n - first), i = min (X, n - 1);
  if (first + count <= 256 * blockIdx.x)
    return;
  int own = first + threadIdx.x;
  if (threadIdx.x < count)
    others[threadIdx.x] = { x[own], y[own], z[own] };
  __syncthreads ();
  double energy = 0, px = x[i], py = y[i], pz = z[i];
#pragma unroll 4
  for (int j = max (i + 1 - first, 0); j < count; j++)
    energy
        += pair_energy (px - others[j].x, py - others[j].y, pz - others[j].z);
  grid_reduce<add> (total, energy);
}

WORK
pairs (int n, int, double *result, double *x, double *y, double *z)
{
  double *total = new_total ();
  pairs_kernel<<<dim3 ((n + 255) / 256, (n + 63) / 64), 256>>> (n, total, x, y,
                                                                z);
  *result = fetch (total);
}

__global__ void
heavy_kernel (int m, double *__restrict__ areas,
              const double *__restrict__ rates)
{
  double area = 0;
  for (int k = threadIdx.x; k < m; k += 256)
    area += integrand (rates[blockIdx.x], k, m);
  area = block_reduce<add> (area);
  if (threadIdx.x == 0)
    areas[blockIdx.x] = area;
}

WORK
heavy (int n, int m, double *areas, double *rates)
{
  heavy_kernel<<<n, 256>>> (m, areas, rates);
}

/* Four lanes share the work of a particle.  */
__global__ void
boxes_kernel (int n, int m, double *__restrict__ potential,
              const int *__restrict__ near, const double *__restrict__ x,
              const double *__restrict__ y)
{
  int i = min (X / 4, n * m - 1);
  double sum = 0, px = x[i], py = y[i];
  for (int k = 0; k < 27; k++)
    {
      int first = near[27 * (i / m) + k] * m;
#pragma unroll 5
      for (int j = first + X % 4; j < first + m; j += 4)
        sum += pull (px - x[j], py - y[j]);
    }
  sum += __shfl_down_sync (~0u, sum, 2);
  sum += __shfl_down_sync (~0u, sum, 1);
  if (X == 4 * i)
    potential[i] += sum;
}

WORK
boxes (int n, int m, double *potential, int *near, double *x, double *y)
{
  boxes_kernel<<<OVER (4 * n * m)>>> (n, m, potential, near, x, y);
}

/* The grid gives the block's two numbers, and 32 bits hold the rest.  */
__global__ void
indices_kernel (unsigned side, float *__restrict__ out,
                const float *__restrict__ in)
{
  unsigned blocks = gridDim.y, area = side * side;
  out += (size_t)(blockIdx.z * blocks + blockIdx.y) * area;
  in += (size_t)(blockIdx.y * blocks + blockIdx.z) * (side + 2) * (side + 2);
  float values[4];
  unsigned first = 1024 * blockIdx.x + threadIdx.x;
  for (int pass = 0; pass < 4; pass++)
    {
      unsigned at = min (first + 256 * pass, area - 1);
      values[pass] = in[at + 2 * (at / side) + side + 3];
    }
  for (int pass = 0; pass < 4; pass++)
    if (first + 256 * pass < area)
      out[first + 256 * pass] = values[pass];
}

WORK
indices (int n, int m, float *out, float *in)
{
  indices_kernel<<<dim3 ((n * n + 1023) / 1024, m, m), 256>>> (n, out, in);
}

/* A block copies its records to shared memory and back, word by word.  */
__global__ void
records_kernel (int n, particle *particles)
{
  const int words = sizeof (particle) / sizeof (double);
  __shared__ double near[256 * words];
  double *far = (double *)(particles + 256 * blockIdx.x);
  int count = words * min (256, n - 256 * (int)blockIdx.x);
#pragma unroll
  for (int pass = 0, at = threadIdx.x; pass < words; pass++, at += 256)
    if (at < count)
      near[at] = far[at];
  __syncthreads ();
  ((particle *)near)[threadIdx.x].move ();
  __syncthreads ();
  for (int at = threadIdx.x; at < count; at += 256)
    far[at] = near[at];
}

WORK
records (int n, int, particle *particles)
{
  records_kernel<<<OVER (n)>>> (n, particles);
}

/* A thread has five neighbouring sums, over which a window slides.  An odd
   number keeps the lanes on different banks.  */
const int SUMS = 5, MOST_TAPS = 64;

__global__ void
products_kernel (int n, int m, float2 *__restrict__ out,
                 const float2 *__restrict__ in, const float2 *__restrict__ taps)
{
  __shared__ float2 near[128 * SUMS + MOST_TAPS], near_taps[MOST_TAPS];
  int first = 128 * SUMS * blockIdx.x, own = SUMS * threadIdx.x;
  for (int at = threadIdx.x; at < 128 * SUMS + m; at += 128)
    near[at] = in[min (first + at, n + m - 1)];
  if (threadIdx.x < m)
    near_taps[threadIdx.x] = taps[threadIdx.x];
  __syncthreads ();
  float2 sums[SUMS] = {};
#pragma unroll 8
  for (int k = 0; k < m; k++)
    for (int sum = 0; sum < SUMS; sum++)
      sums[sum] = cuCfmaf (near[own + sum + k], near_taps[k], sums[sum]);
  __syncthreads ();
  for (int sum = 0; sum < SUMS; sum++)
    near[own + sum] = sums[sum];
  __syncthreads ();
  for (int at = threadIdx.x; at < min (128 * SUMS, n - first); at += 128)
    out[first + at] = near[at];
}

WORK
products (int n, int m, float2 *out, float2 *in, float2 *taps)
{
  products_kernel<<<(n - 1) / (128 * SUMS) + 1, 128>>> (n, m, out, in, taps);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
