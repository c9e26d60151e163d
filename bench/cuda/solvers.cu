/* Iterations and time loops in plain CUDA.  The host waits only for what it
   reads.  */

#include "common.h"

__global__ void
sweep_kernel (int n, double *total, const double *__restrict__ a,
              double *__restrict__ next)
{
  double error = 0;
  if (interior (X, n))
    STRIDE_ROWS (j, 1, n - 1)
      {
        int at = j * n + X;
        double value = 0.25 * (a[at - 1] + a[at + 1] + a[at - n] + a[at + n]);
        next[at] = value;
        error = fmax (error, fabs (value - a[at]));
      }
  grid_reduce<maximum> (total, error);
}

__global__ void
copy_back_kernel (int n, double *__restrict__ a,
                  const double *__restrict__ next)
{
  if (interior (X, n) && interior (Y, n))
    a[Y * n + X] = next[Y * n + X];
}

WORK
jacobi (int n, int m, double *result, double *a, double *next)
{
  double error = 1;
  for (int sweep = 0; sweep < m && error > 1e-12; sweep++)
    {
      double *total = new_total ();
      sweep_kernel<<<STRIDING2 (n, n)>>> (n, total, a, next);
      copy_back_kernel<<<OVER2 (n, n)>>> (n, a, next);
      error = fetch (total);
    }
  *result = error;
}

__global__ void
start_kernel (int n, double *total, double *__restrict__ x,
              const double *__restrict__ b, double *__restrict__ r,
              double *__restrict__ p)
{
  double sum = 0;
  if (X < n)
    STRIDE_ROWS (j, 0, n)
      {
        int at = j * n + X;
        double value = interior (X, n) && interior (j, n) ? b[at] : 0;
        x[at] = 0;
        r[at] = p[at] = value;
        sum += value * value;
      }
  grid_reduce<add> (total, sum);
}

__global__ void
apply_kernel (int n, double *total, const double *__restrict__ p,
              double *__restrict__ q)
{
  double sum = 0;
  if (interior (X, n))
    STRIDE_ROWS (j, 1, n - 1)
      {
        int at = j * n + X;
        q[at] = 4.1 * p[at] - p[at - 1] - p[at + 1] - p[at - n] - p[at + n];
        sum += p[at] * q[at];
      }
  grid_reduce<add> (total, sum);
}

__global__ void
advance_kernel (int n, double *total, double alpha, double *__restrict__ x,
                double *__restrict__ r, const double *__restrict__ p,
                const double *__restrict__ q)
{
  double sum = 0;
  if (interior (X, n))
    STRIDE_ROWS (j, 1, n - 1)
      {
        int at = j * n + X;
        x[at] += alpha * p[at];
        r[at] -= alpha * q[at];
        sum += r[at] * r[at];
      }
  grid_reduce<add> (total, sum);
}

__global__ void
turn_kernel (int n, double beta, const double *__restrict__ r,
             double *__restrict__ p)
{
  if (interior (X, n) && interior (Y, n))
    p[Y * n + X] = r[Y * n + X] + beta * p[Y * n + X];
}

WORK
cg (int n, int m, double *x, double *b, double *r, double *p, double *q)
{
  double *total = new_total ();
  start_kernel<<<STRIDING2 (n, n)>>> (n, total, x, b, r, p);
  double rho = fetch (total);
  for (int step = 0; step < m; step++)
    {
      apply_kernel<<<STRIDING2 (n, n)>>> (n, new_total (), p, q);
      double alpha = rho / fetch (total), previous = rho;
      advance_kernel<<<STRIDING2 (n, n)>>> (n, new_total (), alpha, x, r, p, q);
      rho = fetch (total);
      turn_kernel<<<OVER2 (n, n)>>> (n, rho / previous, r, p);
    }
}

__global__ void
source_kernel (int n, double *__restrict__ ey, int step)
{
  if (X < n)
    ey[X] = 0.01 * step;
}

__global__ void
ey_kernel (int n, double *__restrict__ ey, const double *__restrict__ hz)
{
  int at = Y * n + X;
  if (X < n && Y > 0 && Y < n)
    ey[at] -= 0.5 * (hz[at] - hz[at - n]);
}

__global__ void
ex_kernel (int n, double *__restrict__ ex, const double *__restrict__ hz)
{
  int at = Y * n + X;
  if (X > 0 && X < n && Y < n)
    ex[at] -= 0.5 * (hz[at] - hz[at - 1]);
}

__global__ void
hz_kernel (int n, const double *__restrict__ ex, const double *__restrict__ ey,
           double *__restrict__ hz)
{
  int at = Y * n + X;
  if (X < n - 1 && Y < n - 1)
    hz[at] -= 0.7 * (ex[at + 1] - ex[at] + ey[at + n] - ey[at]);
}

WORK
fdtd (int n, int m, double *ex, double *ey, double *hz)
{
  for (int step = 1; step <= m; step++)
    {
      source_kernel<<<OVER (n)>>> (n, ey, step);
      ey_kernel<<<OVER2 (n, n)>>> (n, ey, hz);
      ex_kernel<<<OVER2 (n, n)>>> (n, ex, hz);
      hz_kernel<<<OVER2 (n, n)>>> (n, ex, ey, hz);
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
