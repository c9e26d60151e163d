/* Kernels whose directives or subscripts, taken at their word, would leave most
   of a GPU idle.  */

#include <math.h>
#include <stddef.h>

#include "forms.h"

#define AT(k, j, i) (((k)*n + (j)) * n + (i))

/* A smoother, with the sizes that suited an old card.  */
void
sized (int n, int m, double *RESTRICT out, const double *RESTRICT in)
{
  SIZED (gang num_gangs (n - 2) num_workers (4) vector_length (32))
  for (int k = 1; k < n - 1; k++)
    {
      LEVEL (worker)
      for (int j = 1; j < n - 1; j++)
        {
          LEVEL (vector)
          for (int i = 1; i < n - 1; i++)
            out[AT (k, j, i)]
                = 0.5 * in[AT (k, j, i)]
                  + 0.125
                        * (in[AT (k - 1, j, i)] + in[AT (k + 1, j, i)]
                           + in[AT (k, j, i - 1)] + in[AT (k, j, i + 1)]);
        }
    }
}

/* A sweep across the planes, whose clauses put the lanes a plane apart.  */
void
strided (int n, int m, double *RESTRICT change, double *RESTRICT face,
         const double *RESTRICT u)
{
  SIZED (gang)
  for (int j = 0; j < n; j++)
    {
      LEVEL (worker)
      for (int i = 0; i < n; i++)
        {
          LEVEL (vector)
          for (int k = 0; k < n - 1; k++)
            face[AT (k, j, i)] = u[AT (k, j, i)] * u[AT (k + 1, j, i)];
          LEVEL (vector)
          for (int k = 1; k < n - 1; k++)
            change[AT (k, j, i)] = face[AT (k, j, i)] - face[AT (k - 1, j, i)];
        }
    }
}

/* The energy of all pairs, each taken once.  */
void
pairs (int n, int m, double *result, const double *RESTRICT x,
       const double *RESTRICT y, const double *RESTRICT z)
{
  double energy = 0;
  OUTER (reduction (+ : energy))
  for (int i = 0; i < n; i++)
    {
      INNER (reduction (+ : energy))
      for (int j = i + 1; j < n; j++)
        {
          double dx = x[i] - x[j], dy = y[i] - y[j], dz = z[i] - z[j];
          energy += 1 / sqrt (dx * dx + dy * dy + dz * dz + 0.01);
        }
    }
  *result = energy;
}

/* A few integrals, each over M points.  */
void
heavy (int n, int m, double *RESTRICT areas, const double *RESTRICT rates)
{
  SIZED (gang vector)
  for (int i = 0; i < n; i++)
    {
      double area = 0;
      for (int k = 0; k < m; k++)
        area += exp (-rates[i] * k / m) * cos (1e-5 * k);
      areas[i] = area;
    }
}

/* N boxes of M particles, each of which feels 27 listed boxes.  */
void
boxes (int n, int m, double *RESTRICT potential, const int *RESTRICT near,
       const double *RESTRICT x, const double *RESTRICT y)
{
  OUTER ()
  for (int box = 0; box < n; box++)
    for (int k = 0; k < 27; k++)
      {
        int other = near[27 * box + k];
        INNER ()
        for (int i = box * m; i < (box + 1) * m; i++)
          for (int j = other * m; j < (other + 1) * m; j++)
            {
              double dx = x[i] - x[j], dy = y[i] - y[j];
              potential[i] += exp (-dx * dx - dy * dy);
            }
      }
}

/* Pack the inside of M by M padded blocks, by taking one index apart.  */
void
indices (int n, int m, float *RESTRICT out, const float *RESTRICT in)
{
  size_t side = n, blocks = m;
  FLAT ()
  for (size_t at = 0; at < side * side * blocks * blocks; at++)
    {
      size_t i = at % side, j = at / side % side;
      size_t column = at / (side * side) % blocks;
      size_t row = at / (side * side * blocks);
      out[at] = in[((column * blocks + row) * (side + 2) + j + 1) * (side + 2)
                   + i + 1];
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
