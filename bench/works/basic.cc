/* The basic works in C++, with templates, classes and accessors.  */

#include <cmath>

#include "view.h"

template <typename T>
static void
maths (int n, T *RESTRICT y, const T *RESTRICT x)
{
  FLAT ()
  for (int i = 0; i < n; i++)
    y[i] = std::exp (x[i]) + std::log (x[i]) + std::sin (x[i])
           + std::pow (x[i], T (1.7));
}

struct vector3
{
  float x, y, z;

  float
  square () const
  {
    return x * x + y * y + z * z;
  }

  void
  add (const vector3 &other, float scale)
  {
    x += other.x * scale;
    y += other.y * scale;
    z += other.z * scale;
  }
};

extern "C" void
empty (int n, int, double *RESTRICT a)
{
  FLAT ()
  for (int i = 0; i < n; i++)
    a[i] = 0;
}

extern "C" void
triad (int n, int, double *RESTRICT a, const double *RESTRICT b,
       const double *RESTRICT c)
{
  FLAT ()
  for (int i = 0; i < n; i++)
    a[i] = b[i] + 0.4 * c[i];
}

extern "C" void
saxpy (int n, int, float *RESTRICT y, const float *RESTRICT x)
{
  FLAT ()
  for (int i = 0; i < n; i++)
    y[i] += 0.4f * x[i];
}

extern "C" void
dot (int n, int, double *result, const double *RESTRICT a,
     const double *RESTRICT b)
{
  double sum = 0;
  FLAT (reduction (+ : sum))
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  *result = sum;
}

extern "C" void
stencil (int n, int m, double *RESTRICT out, const double *RESTRICT in)
{
  NEST (2, )
  for (int j = 1; j < m - 1; j++)
    for (int i = 1; i < n - 1; i++)
      {
        view<const double> old{ in, n };
        out[j * n + i] = 0.2
                         * (old (j, i) + old (j, i - 1) + old (j, i + 1)
                            + old (j - 1, i) + old (j + 1, i));
      }
}

extern "C" void
dgemm (int n, int, double *RESTRICT c, const double *RESTRICT a,
       const double *RESTRICT b)
{
  NEST (2, )
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      {
        view<const double> left{ a, n }, right{ b, n };
        double sum = 0;
        for (int k = 0; k < n; k++)
          sum += left (i, k) * right (k, j);
        c[i * n + j] = sum;
      }
}

extern "C" void
nbody (int n, int, float *RESTRICT ax, float *RESTRICT ay, float *RESTRICT az,
       const float *RESTRICT x, const float *RESTRICT y,
       const float *RESTRICT z, const float *RESTRICT mass)
{
  FLAT ()
  for (int i = 0; i < n; i++)
    {
      vector3 force{ 0, 0, 0 };
      for (int j = 0; j < n; j++)
        {
          vector3 gap{ x[j] - x[i], y[j] - y[i], z[j] - z[i] };
          float inverse = 1 / std::sqrt (gap.square () + 0.01f);
          force.add (gap, mass[j] * inverse * inverse * inverse);
        }
      ax[i] = force.x;
      ay[i] = force.y;
      az[i] = force.z;
    }
}

extern "C" void
maths_double (int n, int, double *RESTRICT y, const double *RESTRICT x)
{
  maths (n, y, x);
}

extern "C" void
maths_float (int n, int, float *RESTRICT y, const float *RESTRICT x)
{
  maths (n, y, x);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
