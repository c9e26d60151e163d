/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Works that the cost model was not fitted to.  One whose times lead to a
   change of the model moves to another file, which is counted apart.  */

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

WORK (clip, double, line)
{
#pragma acc kernels
  for (int i = 0; i < n * m; i++)
    out[i] = a[i] > b[i] ? b[i] : a[i];
}

WORK (polar, float, line)
{
#pragma acc parallel loop
  for (int i = 0; i < n * m; i++)
    out[i] = atan2f (a[i], b[i]) * hypotf (a[i], b[i]);
}

WORK (squared_error, float, grid)
{
  double sum = 0;
#pragma acc parallel loop collapse(2) reduction(+ : sum)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      sum += (a[i * m + j] - b[j]) * (a[i * m + j] - b[j]);
#pragma acc serial
  out[0] = (float)sum;
}

WORK (cosines, double, grid)
{
#pragma acc kernels
  for (int i = 0; i < n; i++)
    {
      double both = 0, left = 0, right = 0;
      for (int j = 0; j < m; j++)
        {
          both += a[i * m + j] * b[i * m + j];
          left += a[i * m + j] * a[i * m + j];
          right += b[i * m + j] * b[i * m + j];
        }
      out[i] = both / sqrt (left * right);
    }
}

WORK (column_variances, float, grid)
{
#pragma acc parallel loop
  for (int j = 0; j < m; j++)
    {
      double sum = 0, squares = 0;
#pragma acc loop reduction(+ : sum, squares)
      for (int i = 0; i < n; i++)
        {
          sum += a[i * m + j];
          squares += a[i * m + j] * a[i * m + j];
        }
      out[j] = (float)(squares / n - sum * sum / n / n);
    }
}

WORK (scale_to_peak, float, grid)
{
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    {
      float peak = 0;
#pragma acc loop reduction(max : peak)
      for (int j = 0; j < m; j++)
        peak = fmaxf (peak, a[i * m + j]);
#pragma acc loop
      for (int j = 0; j < m; j++)
        out[i * m + j] = a[i * m + j] * b[j] / peak;
    }
}

WORK (add_bias, float, grid)
{
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    {
#pragma acc loop
      for (int j = 0; j < m; j++)
        out[i * m + j] = fmaxf (a[i * m + j] + b[j] - 2, 0);
    }
}

WORK (conduction, double, grid)
{
#pragma acc parallel loop collapse(2)
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < m - 1; j++)
      {
        int at = i * m + j;
        out[at] = b[at] * (a[at + 1] - a[at]) - b[at - 1] * (a[at] - a[at - 1])
                  + b[at] * (a[at + m] - a[at])
                  - b[at - m] * (a[at] - a[at - m]);
      }
}

WORK (rotate, float, grid)
{
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      out[j * n + n - 1 - i] = a[i * m + j];
}

WORK (normal_matrix, float, product)
{
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      {
        float sum = 0;
        for (int k = 0; k < m; k++)
          sum += a[k * n + i] * b[k * n + j];
        out[i * n + j] = sum;
      }
}

WORK (city_blocks, double, product)
{
#pragma acc parallel loop collapse(2)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      {
        double sum = 0;
#pragma acc loop reduction(+ : sum)
        for (int k = 0; k < m; k++)
          sum += fabs (a[i * m + k] - b[k * n + j]);
        out[i * n + j] = sum;
      }
}

WORK (autocorrelation, double, pairs)
{
#pragma acc parallel loop
  for (int lag = 0; lag < n; lag++)
    {
      double sum = 0;
#pragma acc loop reduction(+ : sum)
      for (int t = 0; t < m; t++)
        sum += a[t] * a[t + lag];
      out[lag] = sum;
    }
}

WORK (quadrature, float, pairs)
{
#pragma acc kernels
  for (int i = 0; i < n; i++)
    {
      double sum = 0;
      for (int k = 0; k < m; k++)
        sum += b[k] * sinf (a[i] * b[k]);
      out[i] = (float)sum;
    }
}

WORK (neighbour_means, float, grid)
{
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    {
      float sum = 0;
#pragma acc loop reduction(+ : sum)
      for (int k = 0; k < m; k++)
        sum += a[keys[k * n + i]];
      out[i] = sum / (float)m;
    }
}

WORK (cross_products, double, records)
{
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    {
      const double *u = a + 3 * i, *v = b + 3 * i;
      out[3 * i] = u[1] * v[2] - u[2] * v[1];
      out[3 * i + 1] = u[2] * v[0] - u[0] * v[2];
      out[3 * i + 2] = u[0] * v[1] - u[1] * v[0];
    }
}

WORK (relax_species, double, records)
{
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int kind = 0; kind < 8; kind++)
      out[8 * i + kind] = a[8 * i + kind] * (1 - 0.1 * b[kind]) + b[i];
}

WORK (optical_depth, float, grid)
{
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    {
      float light = 1;
#pragma acc loop seq
      for (int k = 0; k < m; k++)
        out[k * n + i] = light = light * expf (-a[k * n + i]) + b[k * n + i];
    }
}

WORK (mix_tracers, float, grid)
{
#pragma acc parallel loop gang vector
  for (int i = 0; i < n; i++)
    {
#pragma acc loop seq
      for (int k = 0; k < m; k++)
        out[i * m + k] = a[i * m + k] + b[i] * (1 - a[i * m + k]);
    }
}

WORK (biharmonic, double, box)
{
#pragma acc kernels
  for (int k = 2; k < m - 2; k++)
    for (int j = 2; j < n - 2; j++)
      for (int i = 2; i < n - 2; i++)
        {
          const double *at = a + (k * n + j) * n + i;
          int plane = n * n;
          out[(k * n + j) * n + i] = at[-2] + at[2] + at[-2 * n] + at[2 * n]
                                     + at[-2 * plane] + at[2 * plane]
                                     - 4
                                           * (at[-1] + at[1] + at[-n] + at[n]
                                              + at[-plane] + at[plane]);
        }
}

WORK (batched_products, float, batch)
{
#pragma acc parallel loop collapse(3)
  for (int cell = 0; cell < n; cell++)
    for (int i = 0; i < m; i++)
      for (int j = 0; j < m; j++)
        {
          float sum = 0;
          for (int k = 0; k < m; k++)
            sum += a[(cell * m + i) * m + k] * b[(cell * m + k) * m + j];
          out[(cell * m + i) * m + j] = sum;
        }
}

WORK (symmetrise, double, triangle)
{
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++)
      out[i * n + j] = 0.5 * (a[i * n + j] + b[i * n + j]);
}

WORK (inversions, float, triangle)
{
  long count = 0;
#pragma acc parallel loop reduction(+ : count)
  for (int i = 0; i < n; i++)
    {
#pragma acc loop reduction(+ : count)
      for (int j = i + 1; j < n; j++)
        count += a[i] > a[j];
    }
#pragma acc serial
  out[0] = (float)count;
}

WORK (prolong, double, grid)
{
#pragma acc parallel loop collapse(2)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      out[i * m + j] += a[i / 2 * m + j / 2];
}

WORK (polynomials, double, pairs)
{
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    {
      double value = 0;
      for (int k = 0; k < m; k++)
        value = value * 0.5 * a[i] + b[k];
      out[i] = value;
    }
}
