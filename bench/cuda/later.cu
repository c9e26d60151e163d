/* More works that came after a round of tuning, in plain CUDA.  */

#include "common.h"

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
