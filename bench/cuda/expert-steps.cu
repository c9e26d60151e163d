/* Tuned versions of the "step" group.  CUB has the scans, in library.cu.  */

#include "common.h"

/* The four nests in one.  A thread goes down a few rows, which share loads.  */
const int ROWS = 4;

__global__ void
chain_kernel (int n, int m, double *__restrict__ result,
              const double *__restrict__ u)
{
  if (X < 2 || X >= n - 2)
    return;
  /* The last rows overlap those before them.  */
  const int first = min (2 + ROWS * Y, m - 2 - ROWS) * n + X;
  if (2 + ROWS * Y >= m - 2)
    return;
  auto at = [&] (int i, int j) { return u[first + j * n + i]; };
  auto curved = [&] (int i, int j) {
    return at (i - 1, j) + at (i + 1, j) + at (i, j - 1) + at (i, j + 1)
           - 4 * at (i, j);
  };
  auto face = [&] (int i, int j, int right, int up) {
    return (curved (i + right, j + up) - curved (i, j))
           * (at (i + right, j + up) + at (i, j));
  };
#pragma unroll
  for (int j = 0; j < ROWS; j++)
    result[first + j * n]
        = at (0, j)
          - 0.01
                * (face (0, j, 1, 0) - face (-1, j, 1, 0) + face (0, j, 0, 1)
                   - face (0, j - 1, 0, 1));
}

WORK
chain (int n, int m, double *result, double *u)
{
  chain_kernel<<<dim3 ((n + 63) / 64, (m - 5) / (4 * ROWS) + 1),
                 dim3 (64, 4)>>> (n, m, result, u);
}

/* The three nests in one.  Lanes hand their slopes and flows to each other, so
   a warp has results for 28 points of each of its rows.  */
__global__ void
flux_kernel (int n, int m, double *__restrict__ next,
             const double *__restrict__ u)
{
  int lane = threadIdx.x % 32, i = X / 32 * 28 + lane;
  double values[ROWS];
  for (int row = 0; row < ROWS; row++)
    values[row] = u[min (ROWS * Y + row, m - 1) * n + min (i, n - 1)];
  for (int row = 0; row < ROWS; row++)
    {
      double own = values[row], east = __shfl_down_sync (~0u, own, 1);
      double behind = own - __shfl_up_sync (~0u, own, 1), ahead = east - own;
      double least = fabs (behind) < fabs (ahead) ? behind : ahead;
      double slope = behind * ahead > 0 ? least : 0;
      double left = own + 0.5 * slope;
      double right = __shfl_down_sync (~0u, own - 0.5 * slope, 1);
      double flow
          = 0.25 * (left * left + right * right) - 0.75 * (right - left);
      double value = own - 0.1 * (flow - __shfl_up_sync (~0u, flow, 1));
      if (lane >= 2 && lane < 30 && i < n - 2 && ROWS * Y + row < m)
        next[(ROWS * Y + row) * n + i] = value;
    }
}

WORK
flux (int n, int m, double *next, double *u)
{
  flux_kernel<<<dim3 ((n + 223) / 224, (m + ROWS - 1) / ROWS), 256>>> (n, m,
                                                                       next, u);
}

/* An odd number of STEPS in one pass.  A warp goes down HEIGHT rows of a strip
   of 64 columns, with two rows of each step in registers.  Each array keeps its
   own boundary.  */
template <int STEPS>
__global__ void
diffusion_kernel (int n, int height, double *next, const double *now)
{
  int lane = threadIdx.x % 32, top = height * blockIdx.y;
  int left = X / 32 * (64 - 2 * STEPS) - STEPS + 2 * lane;
  double above[STEPS][2] = {}, middle[STEPS][2] = {}, ahead[2];
  auto load = [&] (const double *from, int j, int i) {
    return j >= 0 && j < n && i >= 0 && i < n ? from[j * n + i] : 0;
  };
  for (int side = 0; side < 2; side++)
    ahead[side] = load (now, top - STEPS, left + side);
#pragma unroll 2
  for (int row = top - STEPS; row < min (top + height, n) + STEPS; row++)
    {
      double below[2] = { ahead[0], ahead[1] };
      for (int side = 0; side < 2; side++)
        ahead[side] = load (now, row + 1, left + side);
#pragma unroll
      for (int step = 0; step < STEPS; step++)
        {
          double across[4]
              = { __shfl_up_sync (~0u, middle[step][1], 1), middle[step][0],
                  middle[step][1], __shfl_down_sync (~0u, middle[step][0], 1) };
          int j = row - step - 1;
          for (int side = 0; side < 2; side++)
            {
              double value
                  = 0.2
                    * (across[side + 1] + across[side] + across[side + 2]
                       + above[step][side] + below[side]);
              if (!interior (j, n) || !interior (left + side, n))
                value = load (step % 2 ? now : next, j, left + side);
              above[step][side] = middle[step][side];
              middle[step][side] = below[side];
              below[side] = value;
            }
        }
      for (int side = 0, j = row - STEPS; side < 2; side++)
        if (j >= top && interior (j, n) && interior (left + side, n)
            && 2 * lane + side >= STEPS && 2 * lane + side < 64 - STEPS)
          next[j * n + left + side] = below[side];
    }
}

template <int STEPS>
static void
diffuse (int n, int *steps, double **now, double **next)
{
  int height = n < 2000 ? 8 : 128, width = 4 * (64 - 2 * STEPS);
  /* The last step runs alone, so that both arrays end with their own values. */
  for (; *steps > STEPS || (STEPS == 1 && *steps); *steps -= STEPS)
    {
      diffusion_kernel<STEPS>
          <<<dim3 ((n - 1) / width + 1, (n - 1) / height + 1), 128>>> (
              n, height, *next, *now);
      std::swap (*now, *next);
    }
}

WORK
diffusion (int n, int m, double *now, double *next)
{
  diffuse<7> (n, &m, &now, &next);
  diffuse<3> (n, &m, &now, &next);
  diffuse<1> (n, &m, &now, &next);
}

/* A launch for each diagonal of tiles.  A block moves its tile, and one warp
   sweeps it in shared memory.  */
const int SIDE = 32;

__global__ void
tile_kernel (int n, int m, int diagonal, double *__restrict__ u,
             const double *__restrict__ f)
{
  __shared__ double near[SIDE + 2][SIDE + 2], source[SIDE][SIDE + 2];
  int top = SIDE * blockIdx.x, left = SIDE * (diagonal - (int)blockIdx.x);
  if (left < 0 || left >= n - 2)
    return;
  int width = min (SIDE, n - 2 - left), height = min (SIDE, m - 2 - top);
  int j = threadIdx.x / SIDE, i = threadIdx.x % SIDE;
  int own = (top + j + 1) * n + left + i + 1;
  if (j < height && i < width)
    source[j][i] = f[own];
  for (int at = threadIdx.x; at < (height + 2) * (SIDE + 2); at += SIDE * SIDE)
    if (int column = at % (SIDE + 2); column < width + 2)
      near[at / (SIDE + 2)][column]
          = u[(top + at / (SIDE + 2)) * n + left + column];
  __syncthreads ();
  for (int time = 0; j == 0 && time < width + height - 1; time++)
    {
      int row = i + 1, column = time - i + 1;
      if (row <= height && column >= 1 && column <= width)
        near[row][column] = 0.25
                            * (near[row][column - 1] + near[row][column + 1]
                               + near[row - 1][column] + near[row + 1][column]
                               - source[row - 1][column - 1]);
      __syncwarp ();
    }
  __syncthreads ();
  if (j < height && i < width)
    u[own] = near[j + 1][i + 1];
}

WORK
gauss_seidel (int n, int m, double *u, double *f)
{
  int across = (n - 3) / SIDE + 1, down = (m - 3) / SIDE + 1;
  for (int diagonal = 0; diagonal < across + down - 1; diagonal++)
    tile_kernel<<<down, SIDE * SIDE>>> (n, m, diagonal, u, f);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
