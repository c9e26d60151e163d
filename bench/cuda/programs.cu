/* Whole programs in plain CUDA: each allocates, copies in, computes and copies
   out.  */

#include "common.h"

__global__ void
diffuse_kernel (int n, double *__restrict__ out, const double *__restrict__ in)
{
  int i = X, j = Y;
  if (i < n && j < n)
    out[j * n + i]
        = 0.2
          * (in[j * n + i] + in[j * n + max (i - 1, 0)]
             + in[j * n + min (i + 1, n - 1)] + in[max (j - 1, 0) * n + i]
             + in[min (j + 1, n - 1) * n + i]);
}

WORK
heat (int n, int m, double *host_plate)
{
  buffer<double> plate (n * n, host_plate), work (n * n);
  for (int step = 0; step < m; step++)
    {
      diffuse_kernel<<<OVER2 (n, n)>>> (n, work, plate);
      diffuse_kernel<<<OVER2 (n, n)>>> (n, plate, work);
    }
  plate.copy_to (host_plate);
}

__device__ double
normal (double x)
{
  return 0.5 * erfc (-0.7071067811865476 * x);
}

__global__ void
options_kernel (int n, double *__restrict__ call, double *__restrict__ put,
                const double *__restrict__ price,
                const double *__restrict__ strike,
                const double *__restrict__ years)
{
  int i = X;
  if (i >= n)
    return;
  double spread = 0.3 * sqrt (years[i]);
  double high = (log (price[i] / strike[i]) + 0.065 * years[i]) / spread;
  double discounted = strike[i] * exp (-0.02 * years[i]);
  call[i] = price[i] * normal (high) - discounted * normal (high - spread);
  put[i] = call[i] - price[i] + discounted;
}

WORK
options (int n, int, double *host_call, double *host_put, double *host_price,
         double *host_strike, double *host_years)
{
  buffer<double> call (n), put (n), price (n, host_price),
      strike (n, host_strike), years (n, host_years);
  options_kernel<<<OVER (n)>>> (n, call, put, price, strike, years);
  call.copy_to (host_call);
  put.copy_to (host_put);
}

constexpr int clusters = 64;

__global__ void
assign_kernel (int n, const double *__restrict__ centres,
               int *__restrict__ labels, const double *__restrict__ x,
               const double *__restrict__ y, double *__restrict__ sums)
{
  int i = X, best = 0;
  if (i >= n)
    return;
  double least = 1e30;
  for (int k = 0; k < clusters; k++)
    {
      double dx = x[i] - centres[2 * k], dy = y[i] - centres[2 * k + 1];
      double distance = dx * dx + dy * dy;
      if (distance < least)
        {
          least = distance;
          best = k;
        }
    }
  labels[i] = best;
  atomicAdd (&sums[3 * best], x[i]);
  atomicAdd (&sums[3 * best + 1], y[i]);
  atomicAdd (&sums[3 * best + 2], 1.0);
}

__global__ void
centre_kernel (double *__restrict__ centres, const double *__restrict__ sums)
{
  if (sums[3 * X + 2] == 0)
    return;
  centres[2 * X] = sums[3 * X] / sums[3 * X + 2];
  centres[2 * X + 1] = sums[3 * X + 1] / sums[3 * X + 2];
}

WORK
kmeans (int n, int m, double *host_centres, int *host_labels, double *host_x,
        double *host_y)
{
  buffer<double> centres (2 * clusters, host_centres), sums (3 * clusters),
      x (n, host_x), y (n, host_y);
  buffer<int> labels (n);
  for (int round = 0; round < m; round++)
    {
      cudaMemsetAsync (sums, 0, sums.bytes);
      assign_kernel<<<OVER (n)>>> (n, centres, labels, x, y, sums);
      centre_kernel<<<1, clusters>>> (centres, sums);
    }
  centres.copy_to (host_centres);
  labels.copy_to (host_labels);
}

/* Blur along the axis whose neighbours are STEP apart.  */
__global__ void
blur_kernel (int n, int m, int margin, int step, float *__restrict__ out,
             const float *__restrict__ in)
{
  int at = Y * n + X;
  if (X > 0 && X < n - 1 && Y >= margin && Y < m - margin)
    out[at] = 0.25f * (in[at - step] + 2 * in[at] + in[at + step]);
}

__global__ void
gradient_kernel (int n, int m, float *__restrict__ out,
                 const float *__restrict__ in)
{
  if (X >= n || Y >= m)
    return;
  int at = Y * n + X;
  float dx = 0, dy = 0;
  if (X > 1 && X < n - 2 && Y > 1 && Y < m - 2)
    {
      dx = in[at + 1] - in[at - 1];
      dy = in[at + n] - in[at - n];
    }
  out[at] = sqrtf (dx * dx + dy * dy);
}

WORK
edges (int n, int m, float *host_out, float *host_image)
{
  buffer<float> out (n * m), image (n * m, host_image), across (n * m),
      blurred (n * m);
  blur_kernel<<<OVER2 (n, m)>>> (n, m, 0, 1, across, image);
  blur_kernel<<<OVER2 (n, m)>>> (n, m, 1, n, blurred, across);
  gradient_kernel<<<OVER2 (n, m)>>> (n, m, out, blurred);
  out.copy_to (host_out);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
