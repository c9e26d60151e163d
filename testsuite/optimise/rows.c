/* Rows of every length, from empty to long enough to be split over blocks.
   { dg-options "-fplugin-arg-accplug-info" }
   { dg-all-parallel } */

#include "support/check.h"

static void
row_sums (int rows, int n, double *restrict sums, double *restrict peaks,
          double *restrict a)
{
#pragma acc parallel loop if (offload)
  for (int row = 0; row < rows; row++)
    {
      double sum = row, peak = -1;
#pragma acc loop reduction(+ : sum) reduction(max : peak)
      for (int i = 0; i < n; i++) /* { dg-message "split over blocks" } */
        {
          sum += a[row * n + i];
          peak = a[row * n + i] + i > peak ? a[row * n + i] + i : peak;
        }
      sums[row] += sum;
      peaks[row] = peak;
    }
}

/* The rows lie side by side.  */
static void
column_sums (int rows, int n, double *restrict sums, double *restrict a)
{
#pragma acc kernels if (offload)
  for (int row = 0; row < rows; row++) /* { dg-message "in one warp" } */
    if (row % 37 != 5)
      {
        double sum = row, peak = -1;
        for (int i = 0; i < n - row % 3; i++)
          {
            sum += a[i * rows + row];
            peak = a[i * rows + row] > peak ? a[i * rows + row] : peak;
          }
        sums[row] += sum * peak;
      }
}

/* An iteration past a row's end would index out of bounds.  */
static void
gathered (int rows, int *restrict sums, int *restrict index, int *restrict x)
{
#pragma acc parallel loop copyin(index[:rows * rows], x[:7]) if (offload)
  for (int row = 0; row < rows; row++)
    {
      int sum = 0;
#pragma acc loop reduction(+ : sum)
      for (int i = 0; i < row; i++)
        sum += x[index[row * rows + i]] + 100 / (row - i);
      sums[row] = sum;
    }
}

/* Large kernels take turns to go backwards.  */
static void
twice (int n, char *restrict a, char *restrict b)
{
#pragma acc data copy(a[:n], b[:n]) if (offload)
  for (int round = 0; round < 2; round++)
#pragma acc parallel loop if (offload)
    for (int i = 0; i < n; i++)
      a[i] += b[i] + i % 5;
}

int
main (void)
{
  for (int n = 0; n < 700; n += 1 + n / 3)
    CHECK (double, 4000, row_sums (5, n, A, B, C));
  CHECK (double, 130000, row_sums (3, 40001, A, B, C));
  CHECK (double, 130000, row_sums (2, 60003, A, B, C));
  for (int n = 1; n < 1500; n += 1 + 2 * n)
    CHECK (double, 110000, column_sums (75, n, A, B));
  CHECK (double, 130000, column_sums (3001, 43, A, B));
  CHECK (int, 10000, gathered (100, A, B, C));
  CHECK (char, 4300001, twice (4300001, A, B));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
