/* The basic works in C.  basic.cc and basic.F90 hold the same.  */

#include <math.h>

#include "forms.h"

void
empty (int n, int m, double *RESTRICT a)
{
  FLAT ()
  for (int i = 0; i < n; i++)
    a[i] = 0;
}

void
triad (int n, int m, double *RESTRICT a, const double *RESTRICT b,
       const double *RESTRICT c)
{
  FLAT ()
  for (int i = 0; i < n; i++)
    a[i] = b[i] + 0.4 * c[i];
}

void
saxpy (int n, int m, float *RESTRICT y, const float *RESTRICT x)
{
  FLAT ()
  for (int i = 0; i < n; i++)
    y[i] += 0.4f * x[i];
}

void
dot (int n, int m, double *result, const double *RESTRICT a,
     const double *RESTRICT b)
{
  double sum = 0;
  FLAT (reduction (+ : sum))
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  *result = sum;
}

void
stencil (int n, int m, double *RESTRICT out, const double *RESTRICT in)
{
  NEST (2, )
  for (int j = 1; j < m - 1; j++)
    for (int i = 1; i < n - 1; i++)
      out[j * n + i] = 0.2
                       * (in[j * n + i] + in[j * n + i - 1] + in[j * n + i + 1]
                          + in[(j - 1) * n + i] + in[(j + 1) * n + i]);
}

void
dgemm (int n, int m, double *RESTRICT c, const double *RESTRICT a,
       const double *RESTRICT b)
{
  NEST (2, )
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      {
        double sum = 0;
        for (int k = 0; k < n; k++)
          sum += a[i * n + k] * b[k * n + j];
        c[i * n + j] = sum;
      }
}

void
nbody (int n, int m, float *RESTRICT ax, float *RESTRICT ay, float *RESTRICT az,
       const float *RESTRICT x, const float *RESTRICT y,
       const float *RESTRICT z, const float *RESTRICT mass)
{
  FLAT ()
  for (int i = 0; i < n; i++)
    {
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
}

void
maths_double (int n, int m, double *RESTRICT y, const double *RESTRICT x)
{
  FLAT ()
  for (int i = 0; i < n; i++)
    y[i] = exp (x[i]) + log (x[i]) + sin (x[i]) + pow (x[i], 1.7);
}

void
maths_float (int n, int m, float *RESTRICT y, const float *RESTRICT x)
{
  FLAT ()
  for (int i = 0; i < n; i++)
    y[i] = expf (x[i]) + logf (x[i]) + sinf (x[i]) + powf (x[i], 1.7f);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
