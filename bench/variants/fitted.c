/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Works whose times may be used to adjust the cost model.  */

#include "work.h"

WORK (blend, float, line)
{
#pragma acc parallel loop
  for (int i = 0; i < n * m; i++)
    out[i] = 0.25F * a[i] + 0.75F * b[i];
}

WORK (sigmoid, double, line)
{
#pragma acc parallel loop
  for (int i = 0; i < n * m; i++)
    out[i] = b[i] / (1 + exp (-a[i]));
}

WORK (entropy, double, line)
{
  double sum = 0;
#pragma acc parallel loop reduction(+ : sum)
  for (int i = 0; i < n * m; i++)
    sum += a[i] * log (a[i] / b[i]);
#pragma acc serial
  out[0] = sum;
}

WORK (row_norms, float, grid)
{
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    {
      float sum = 0;
#pragma acc loop reduction(+ : sum)
      for (int j = 0; j < m; j++)
        sum += a[i * m + j] * a[i * m + j];
      out[i] = sqrtf (sum);
    }
}

WORK (column_peaks, double, grid)
{
#pragma acc parallel loop
  for (int j = 0; j < m; j++)
    {
      double peak = 0;
#pragma acc loop reduction(max : peak)
      for (int i = 0; i < n; i++)
        peak = fmax (peak, a[i * m + j]);
      out[j] = peak;
    }
}

WORK (centre_rows, double, grid)
{
#pragma acc kernels
  for (int i = 0; i < n; i++)
    {
      double sum = 0;
      for (int j = 0; j < m; j++)
        sum += a[i * m + j];
      for (int j = 0; j < m; j++)
        out[i * m + j] = a[i * m + j] - sum / m;
    }
}

WORK (outer_product, double, grid)
{
#pragma acc parallel loop collapse(2)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      out[i * m + j] += a[i] * b[j];
}

WORK (nine_points, float, grid)
{
#pragma acc kernels
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < m - 1; j++)
      {
        const float *at = a + i * m + j;
        out[i * m + j] = 4 * (at[-1] + at[1] + at[-m] + at[m]) + at[-m - 1]
                         + at[-m + 1] + at[m - 1] + at[m + 1] - 19 * at[0];
      }
}

WORK (add_transposed, double, grid)
{
#pragma acc parallel loop collapse(2)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      out[i * m + j] = a[i * m + j] + b[j * n + i];
}

WORK (gram, double, product)
{
#pragma acc parallel loop collapse(2)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      {
        double sum = 0;
#pragma acc loop reduction(+ : sum)
        for (int k = 0; k < m; k++)
          sum += a[i * m + k] * b[j * m + k];
        out[i * n + j] = sum;
      }
}

WORK (shortest_paths, float, product)
{
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      {
        float best = 9;
        for (int k = 0; k < m; k++)
          best = fminf (best, a[i * m + k] + b[k * n + j]);
        out[i * n + j] = best;
      }
}

WORK (filter, float, pairs)
{
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    {
      float sum = 0;
#pragma acc loop reduction(+ : sum)
      for (int k = 0; k < m; k++)
        sum += a[i + k] * b[k];
      out[i] = sum;
    }
}

WORK (density, double, pairs)
{
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    {
      double sum = 0;
#pragma acc loop reduction(+ : sum)
      for (int k = 0; k < m; k++)
        sum += exp (-(a[i] - b[k]) * (a[i] - b[k]));
      out[i] = sum;
    }
}

WORK (gather_sums, double, grid)
{
#pragma acc kernels
  for (int i = 0; i < n; i++)
    {
      double sum = 0;
      for (int k = 0; k < m; k++)
        sum += a[i * m + k] * b[keys[i * m + k]];
      out[i] = sum;
    }
}

WORK (move_particles, double, records)
{
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    for (int axis = 0; axis < 3; axis++)
      out[3 * i + axis] += 0.01 * a[3 * i + axis] * b[i];
}

WORK (apply_matrices, float, records)
{
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    for (int row = 0; row < 4; row++)
      {
        float sum = 0;
        for (int k = 0; k < 4; k++)
          sum += a[16 * i + 4 * row + k] * b[4 * i + k];
        out[4 * i + row] = sum;
      }
}

WORK (smooth_rows, double, grid)
{
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    {
      double level = 0;
#pragma acc loop seq
      for (int j = 0; j < m; j++)
        out[i * m + j] = level = 0.9 * level + 0.1 * a[i * m + j];
    }
}

WORK (scale_levels, double, grid)
{
#pragma acc parallel loop gang vector
  for (int i = 0; i < n; i++)
    {
#pragma acc loop seq
      for (int k = 0; k < m; k++)
        out[k * n + i] = a[k * n + i] * b[k] + 1;
    }
}

WORK (divergence, float, box)
{
#pragma acc parallel loop collapse(3)
  for (int k = 1; k < m - 1; k++)
    for (int j = 1; j < n - 1; j++)
      for (int i = 1; i < n - 1; i++)
        {
          int at = (k * n + j) * n + i;
          out[at] = a[at + 1] - a[at - 1] + b[at + n] - b[at - n]
                    + a[at + n * n] - a[at - n * n];
        }
}

WORK (derivatives, double, batch)
{
#pragma acc parallel loop collapse(3)
  for (int cell = 0; cell < n; cell++)
    for (int j = 0; j < m; j++)
      for (int i = 0; i < m; i++)
        {
          double sum = 0;
          for (int k = 0; k < m; k++)
            sum += b[k * m + i] * a[(cell * m + j) * m + k];
          out[(cell * m + j) * m + i] = sum;
        }
}

WORK (lower_product, double, triangle)
{
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    {
      double sum = 0;
#pragma acc loop reduction(+ : sum)
      for (int j = 0; j <= i; j++)
        sum += a[i * n + j] * b[j];
      out[i] = sum;
    }
}

WORK (pair_energy, double, triangle)
{
  double sum = 0;
#pragma acc parallel loop reduction(+ : sum)
  for (int i = 0; i < n; i++)
    {
#pragma acc loop reduction(+ : sum)
      for (int j = 0; j < i; j++)
        sum += b[i] * b[j] / (0.1 + fabs (a[i] - a[j]));
    }
#pragma acc serial
  out[0] = sum;
}

WORK (pool, float, grid)
{
#pragma acc kernels
  for (int i = 0; i < n / 2; i++)
    for (int j = 0; j < m / 2; j++)
      {
        const float *at = a + 2 * i * m + 2 * j;
        out[i * (m / 2) + j]
            = fmaxf (fmaxf (at[0], at[1]), fmaxf (at[m], at[m + 1]));
      }
}

WORK (nearest, float, pairs)
{
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    {
      float best = 9;
#pragma acc loop reduction(min : best)
      for (int k = 0; k < m; k++)
        {
          float x = a[2 * i] - b[2 * k], y = a[2 * i + 1] - b[2 * k + 1];
          best = fminf (best, x * x + y * y);
        }
      out[i] = best;
    }
}
