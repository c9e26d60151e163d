/* Stencils and column physics in plain CUDA.  */

#include "common.h"

__global__ void
stencil_kernel (int n, int m, double *__restrict__ out,
                const double *__restrict__ in)
{
  int at = Y * n + X;
  if (X > 0 && X < n - 1 && Y > 0 && Y < m - 1)
    out[at]
        = 0.2 * (in[at] + in[at - 1] + in[at + 1] + in[at - n] + in[at + n]);
}

WORK
stencil (int n, int m, double *out, double *in)
{
  stencil_kernel<<<OVER2 (n, m)>>> (n, m, out, in);
}

__device__ bool
inside_cube (int n, int margin)
{
  return min (X, min (Y, Z)) >= margin && max (X, max (Y, Z)) < n - margin;
}

__device__ float
ring (const float *__restrict__ u, int at, int n, int r)
{
  return u[at - r] + u[at + r] + u[at - r * n] + u[at + r * n]
         + u[at - r * n * n] + u[at + r * n * n];
}

__global__ void
stencil3d_kernel (int n, double *__restrict__ out,
                  const double *__restrict__ in)
{
  int at = (Z * n + Y) * n + X;
  if (inside_cube (n, 1))
    out[at] = 0.4 * in[at]
              + 0.1
                    * (in[at - 1] + in[at + 1] + in[at - n] + in[at + n]
                       + in[at - n * n] + in[at + n * n]);
}

WORK
stencil3d (int n, int, double *out, double *in)
{
  stencil3d_kernel<<<OVER3 (n)>>> (n, out, in);
}

__global__ void
wave_kernel (int n, float *__restrict__ next, const float *__restrict__ u,
             const float *__restrict__ previous,
             const float *__restrict__ speed)
{
  if (!inside_cube (n, 4))
    return;
  int at = (Z * n + Y) * n + X;
  float laplacian = -8.5417f * u[at] + 1.6f * ring (u, at, n, 1)
                    - 0.2f * ring (u, at, n, 2) + 0.0254f * ring (u, at, n, 3)
                    - 0.0018f * ring (u, at, n, 4);
  next[at] = 2 * u[at] - previous[at] + speed[at] * laplacian;
}

WORK
wave (int n, int, float *next, float *u, float *previous, float *speed)
{
  wave_kernel<<<OVER3 (n)>>> (n, next, u, previous, speed);
}

__global__ void
convolution_kernel (int n, int m, float *__restrict__ out,
                    const float *__restrict__ in,
                    const float *__restrict__ filter)
{
  constexpr int taps = 7;
  if (X > n - taps || Y > m - taps)
    return;
  float sum = 0;
  for (int dy = 0; dy < taps; dy++)
    for (int dx = 0; dx < taps; dx++)
      sum += filter[dy * taps + dx] * in[(Y + dy) * n + X + dx];
  out[Y * n + X] = sum;
}

WORK
convolution (int n, int m, float *out, float *in, float *filter)
{
  convolution_kernel<<<OVER2 (n, m)>>> (n, m, out, in, filter);
}

__global__ void
lbm_kernel (int n, int m, float *__restrict__ out, const float *__restrict__ in)
{
  constexpr int cx[] = { 0, 1, 0, -1, 0, 1, -1, -1, 1 };
  constexpr int cy[] = { 0, 0, 1, 0, -1, 1, 1, -1, -1 };
  int x = X, y = Y;
  if (x >= n || y >= m)
    return;
  int from_x[] = { x == n - 1 ? 0 : x + 1, x, x == 0 ? n - 1 : x - 1 };
  int from_y[] = { y == m - 1 ? 0 : y + 1, y, y == 0 ? m - 1 : y - 1 };
  float f[9], density = 0;
#pragma unroll
  for (int q = 0; q < 9; q++)
    density += f[q] = in[(q * m + from_y[cy[q] + 1]) * n + from_x[cx[q] + 1]];
  float u = (f[1] + f[5] + f[8] - f[3] - f[6] - f[7]) / density;
  float v = (f[2] + f[5] + f[6] - f[4] - f[7] - f[8]) / density;
  float base = 1 - 1.5f * (u * u + v * v);
#pragma unroll
  for (int q = 0; q < 9; q++)
    {
      float weight = q == 0 ? 4.0f / 9 : q < 5 ? 1.0f / 9 : 1.0f / 36;
      float along = cx[q] * u + cy[q] * v;
      out[(q * m + y) * n + x]
          = 0.2f * f[q]
            + 0.8f * weight * density * (base + along * (3 + 4.5f * along));
    }
}

WORK
lbm (int n, int m, float *out, float *in)
{
  lbm_kernel<<<OVER2 (n, m)>>> (n, m, out, in);
}

/* The scratch arrays are global and coalesced, and allocated beforehand.  */
__global__ void
columns_kernel (int n, int m, double *__restrict__ x,
                const double *__restrict__ diagonal,
                const double *__restrict__ source, double *__restrict__ upper,
                double *__restrict__ right)
{
  if (X >= n)
    return;
  double above = 0, value = 0;
  for (int at = X; at < n * m; at += n)
    {
      double pivot = 1 / (2 + diagonal[at] + above);
      upper[at] = above = -pivot;
      right[at] = value = (source[at] + value) * pivot;
    }
  x[(m - 1) * n + X] = value;
  for (int at = (m - 2) * n + X; at >= 0; at -= n)
    x[at] = value = right[at] - upper[at] * value;
}

WORK
columns (int n, int m, double *x, double *diagonal, double *source,
         double *scratch)
{
  columns_kernel<<<(n + 127) / 128, 128>>> (n, m, x, diagonal, source, scratch,
                                            scratch + n * m);
}

__global__ void
physics_kernel (int n, int m, double *__restrict__ heating,
                double *__restrict__ rain,
                const double *__restrict__ temperature,
                const double *__restrict__ vapour,
                const double *__restrict__ pressure)
{
  if (X >= n)
    return;
  double flux = 0;
  for (int k = 0; k < m; k++)
    {
      int at = k * n + X;
      double saturation
          = 0.6 * exp (1.7 * (temperature[at] - 0.7) / (temperature[at] + 0.2))
            / pressure[at];
      double change = vapour[at] > saturation
                          ? 0.5 * (vapour[at] - saturation)
                          : -fmin (flux, 0.1 * (saturation - vapour[at]));
      flux += change;
      heating[at] = 2.5 * change;
    }
  rain[X] = flux;
}

WORK
physics (int n, int m, double *heating, double *rain, double *temperature,
         double *vapour, double *pressure)
{
  physics_kernel<<<(n + 127) / 128, 128>>> (n, m, heating, rain, temperature,
                                            vapour, pressure);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
