/* The late works, in plain CUDA.  */

#include "common.h"

/* D = 0.99 D - 0.1 times H's difference over STEP elements.  */
__global__ void
push_kernel (int n, double *__restrict__ d, const double *__restrict__ h,
             int step)
{
  int at = Y * n + X;
  if (X > 0 && X < n && Y > 0 && Y < n)
    d[at] = 0.99 * d[at] - 0.1 * (h[at] - h[at - step]);
}

__global__ void
flux_kernel (int n, double *__restrict__ flux, const double *__restrict__ u,
             const double *__restrict__ v)
{
  int at = Y * n + X;
  if (interior (X, n) && interior (Y, n))
    flux[at] = u[at + 1] - u[at] + v[at + n] - v[at];
}

__global__ void
drain_kernel (int n, double *__restrict__ h, const double *__restrict__ flux)
{
  if (interior (X, n) && interior (Y, n))
    h[Y * n + X] -= 0.1 * flux[Y * n + X];
}

WORK
shallow (int n, int m, double *h, double *u, double *v, double *flux)
{
  for (int step = 0; step < m; step++)
    {
      push_kernel<<<OVER2 (n, n)>>> (n, u, h, 1);
      push_kernel<<<OVER2 (n, n)>>> (n, v, h, n);
      flux_kernel<<<OVER2 (n, n)>>> (n, flux, u, v);
      drain_kernel<<<OVER2 (n, n)>>> (n, h, flux);
    }
}

/* A warp's reads of SECOND are rows apart, but each uses its lines up.  */
__global__ void
distances_kernel (int n, int m, float *__restrict__ out,
                  const float *__restrict__ first,
                  const float *__restrict__ second)
{
  if (X >= n || Y >= n)
    return;
  float sum = 0;
  for (int axis = 0; axis < m; axis++)
    {
      float gap = first[Y * m + axis] - second[X * m + axis];
      sum += gap * gap;
    }
  out[Y * n + X] = sqrtf (sum);
}

WORK
distances (int n, int m, float *out, float *first, float *second)
{
  distances_kernel<<<OVER2 (n, n)>>> (n, m, out, first, second);
}

__global__ void
springs_kernel (int n, int m, double *__restrict__ fx, double *__restrict__ fy,
                const double *__restrict__ x, const double *__restrict__ y,
                const int *__restrict__ others)
{
  int i = X;
  if (i >= n)
    return;
  double across = 0, up = 0;
  for (int tie = 0; tie < m; tie++)
    {
      int other = others[tie * n + i];
      double dx = x[other] - x[i], dy = y[other] - y[i];
      double pull = 1 - 0.1 / sqrt (dx * dx + dy * dy + 0.01);
      across += pull * dx;
      up += pull * dy;
    }
  fx[i] = across;
  fy[i] = up;
}

WORK
springs (int n, int m, double *fx, double *fy, double *x, double *y,
         int *others)
{
  springs_kernel<<<OVER (n)>>> (n, m, fx, fy, x, y, others);
}

/* A block to a row.  The scores are positive.  */
__global__ void
softmax_kernel (int n, float *__restrict__ out, const float *__restrict__ in)
{
  __shared__ float peak, sum;
  int first = blockIdx.x * n + threadIdx.x, end = (blockIdx.x + 1) * n;
  float own = 0;
  for (int at = first; at < end; at += 256)
    own = fmaxf (own, in[at]);
  own = block_reduce<maximum> (own);
  if (threadIdx.x == 0)
    peak = own;
  __syncthreads ();
  own = 0;
  for (int at = first; at < end; at += 256)
    own += expf (in[at] - peak);
  own = block_reduce<add> (own);
  if (threadIdx.x == 0)
    sum = own;
  __syncthreads ();
  for (int at = first; at < end; at += 256)
    out[at] = expf (in[at] - peak) / sum;
}

WORK
softmax (int n, int m, float *out, float *in)
{
  softmax_kernel<<<m, 256>>> (n, out, in);
}

__global__ void
colour_kernel (int n, int half, double *u, const double *__restrict__ f)
{
  int i = 1 + (Y + 1 + half) % 2 + 2 * X, at = Y * n + i;
  if (interior (i, n) && interior (Y, n))
    u[at] = 0.3 * (u[at - 1] + u[at + 1] + u[at - n] + u[at + n] - f[at])
            - 0.2 * u[at];
}

WORK
chessboard (int n, int m, double *u, double *f)
{
  for (int half = 1; half <= 2 * m; half++)
    colour_kernel<<<OVER2 (n / 2, n)>>> (n, half, u, f);
}

__global__ void
covariance_kernel (int n, int m, double *__restrict__ c,
                   const double *__restrict__ data)
{
  if (X >= n || X < Y)
    return;
  double sum = 0;
  for (int k = 0; k < m; k++)
    sum += data[k * n + Y] * data[k * n + X];
  c[Y * n + X] = sum / m;
}

WORK
covariance (int n, int m, double *c, double *data)
{
  covariance_kernel<<<OVER2 (n, n)>>> (n, m, c, data);
}

__global__ void
scale_kernel (int n, int k, double *a)
{
  int i = k + 1 + X;
  if (i < n)
    a[k * n + i] /= a[k * n + k] + n;
}

__global__ void
eliminate_kernel (int n, int k, double *a)
{
  int i = k + 1 + X, j = k + 1 + Y;
  if (i < n && j < n)
    a[j * n + i] -= a[k * n + i] * a[j * n + k];
}

WORK
elimination (int n, int m, double *a)
{
  for (int k = 0; k < m; k++)
    {
      scale_kernel<<<OVER (n - k - 1)>>> (n, k, a);
      eliminate_kernel<<<OVER2 (n - k - 1, n - k - 1)>>> (n, k, a);
    }
}

__global__ void
spectrum_kernel (int n, int m, double *__restrict__ power,
                 const double *__restrict__ samples)
{
  int k = X;
  if (k >= n)
    return;
  double real = 0, imaginary = 0;
  for (int t = 0; t < m; t++)
    {
      double angle = 6.283185307179586 * k * t / n;
      real += samples[t] * cos (angle);
      imaginary -= samples[t] * sin (angle);
    }
  power[k] = real * real + imaginary * imaginary;
}

WORK
spectrum (int n, int m, double *power, double *samples)
{
  spectrum_kernel<<<OVER (n)>>> (n, m, power, samples);
}

__global__ void
tables_kernel (int n, int m, float *__restrict__ out,
               const int *__restrict__ keys, const float *__restrict__ table)
{
  if (X >= n)
    return;
  float sum = 0;
  int key = keys[X];
  for (int round = 0; round < 8; round++)
    {
      sum += table[key];
      key += 37 * round + 11;
      key = key < m ? key : key - m;
    }
  out[X] = sum;
}

WORK
tables (int n, int m, float *out, int *keys, float *table)
{
  tables_kernel<<<OVER (n)>>> (n, m, out, keys, table);
}

__global__ void
advection_kernel (int n, int m, float *__restrict__ next,
                  const float *__restrict__ old, const float *__restrict__ wind)
{
  if (!interior (X, n) || !interior (Y, n) || !interior (Z, n))
    return;
  int cube = n * n * n, at = (Z * n + Y) * n + X;
  float u = wind[at] - 1, v = wind[cube + at] - 1, w = wind[2 * cube + at] - 1;
  for (int t = 0; t < m; t++, at += cube)
    {
      float here = old[at];
      float change = u * (u > 0 ? here - old[at - 1] : old[at + 1] - here);
      change += v * (v > 0 ? here - old[at - n] : old[at + n] - here);
      change += w * (w > 0 ? here - old[at - n * n] : old[at + n * n] - here);
      next[at] = here - 0.1f * change;
    }
}

WORK
advection (int n, int m, float *next, float *old, float *wind)
{
  advection_kernel<<<OVER3 (n)>>> (n, m, next, old, wind);
}

struct particle
{
  double x, y, u, v;
};

__global__ void
deposit_kernel (int n, int m, double *__restrict__ charge,
                particle *__restrict__ next, const particle *__restrict__ now)
{
  if (X >= n)
    return;
  particle one = now[X];
  one.x += 0.001 * (one.u - 1);
  one.y += 0.001 * (one.v - 1);
  next[X] = one;
  double x = (one.x - 0.49) * 0.97 * (m - 1),
         y = (one.y - 0.49) * 0.97 * (m - 1);
  int cell = (int)y * m + (int)x;
  x -= (int)x;
  y -= (int)y;
  atomicAdd (&charge[cell], (1 - x) * (1 - y));
  atomicAdd (&charge[cell + 1], x * (1 - y));
  atomicAdd (&charge[cell + m], (1 - x) * y);
  atomicAdd (&charge[cell + m + 1], x * y);
}

WORK
deposit (int n, int m, double *charge, particle *next, particle *now)
{
  deposit_kernel<<<OVER (n)>>> (n, m, charge, next, now);
}

__global__ void
orbits_kernel (int n, double *__restrict__ anomaly,
               const double *__restrict__ mean,
               const double *__restrict__ shape)
{
  int i = X;
  if (i >= n)
    return;
  double e = 0.6 * shape[i], guess = mean[i], step;
  do
    {
      step = (guess - e * sin (guess) - mean[i]) / (1 - e * cos (guess));
      guess -= step;
    }
  while (fabs (step) > 1e-12);
  anomaly[i] = guess;
}

WORK
orbits (int n, int m, double *anomaly, double *mean, double *shape)
{
  orbits_kernel<<<OVER (n)>>> (n, anomaly, mean, shape);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
