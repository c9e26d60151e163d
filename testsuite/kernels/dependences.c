/* Which loops a bare kernels construct runs in parallel.  */

#include "support/twice.h"

static void
halves (int n, long *a)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    a[i + n] = a[i] + 1;
}

static void
odd_from_even (int n, long *a)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 1; i < n; i += 2)
    a[i] = a[i - 1] + a[i + 1];
}

static void
reverse (int n, long *a)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < n / 2; i++)
    {
      long kept = a[i];
      a[i] = a[n - 1 - i];
      a[n - 1 - i] = kept;
    }
}

static void
shift (int n, int by, long *a)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    a[i + by] = a[i] + 1;
}

static void
strided (int n, int step, long *a)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    a[i * step] = 3 * a[i * step] + i;
}

static void
flattened (int n, int m, int row, long *a)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      a[i * row + j] = 2 * a[i * row + j] + i;
}

static void
flattened_thrice (size_t n, size_t m, size_t l, long *a, const long *b)
{
#pragma acc kernels /* { dg-parallel } */
  for (size_t k = 1; k < l - 1; k++)
    for (size_t j = 1; j < m - 1; j++)
      for (size_t i = 1; i < n - 1; i++)
        a[i + n * (j + m * k)] = b[i + n * (j + m * (k - 1))] + b[i + 1 + n * (j + 1 + m * k)];
}

static void
transpose (int n, long a[n][n])
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++)
      {
        long kept = a[i][j];
        a[i][j] = a[j][i];
        a[j][i] = kept;
      }
}

static void
packed_triangle (int n, long *restrict a, const long *restrict b)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++)
      a[i * (i + 1) / 2 + j] = b[i] * b[j];
}

static void
imperfect (int n, long *a, const long *b, long *c)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    {
      c[i] = 0;
      for (int j = 0; j < n; j++)
        c[i] += a[i * n + j] * b[j];
      for (int j = 0; j < n; j++)
        a[i * n + j] -= c[i];
    }
}

static void
eliminate (int n, long a[][N])
{
#pragma acc kernels /* { dg-parallel } */
  for (int k = 0; k < n; k++)
    for (int i = k + 1; i < n; i++)
      for (int j = k + 1; j < n; j++)
        a[i][j] = (a[i][j] + a[i][k] * a[k][j]) % 101;
}

static void
columns (int n, long a[][N])
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 1; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i][j] += a[i - 1][j];
}

static void
red_points (int n, long a[][N])
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      if ((i + j) % 2 == 0)
        a[i][j] = a[i - 1][j] + a[i + 1][j] + a[i][j - 1] + a[i][j + 1];
}

static void
all_but_one (int n, int pivot, long *a)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    if (i != pivot)
      a[i] -= a[pivot];
}

static void
periodic (int n, long *a, const long *b)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    a[i] = b[(i + 1) % n] - b[i == 0 ? n - 1 : i - 1];
}

static void
walk (long *to, const long *from, const long *end)
{
#pragma acc kernels /* { dg-parallel } */
  while (from != end)
    *to++ = 2 * *from++;
  *to = end - from;
}

static void
count_down (unsigned n, long *a)
{
#pragma acc kernels /* { dg-parallel } */
  while (n--)
    a[n] += n;
}

static void
gather (int n, long *restrict a, const long *b, const long *index)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    a[i] = b[index[i]];
}

static void
sparse_rows (int n, long *y, const long *start, const long *column, const long *x)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    {
      long sum = 0;
      for (long k = start[i]; k < start[i + 1]; k++)
        sum += x[column[k]];
      y[i] = sum;
    }
}

static long
collatz (long value)
{
  long steps = 0;
  for (; value > 1; steps++)
    value = value % 2 ? 3 * value + 1 : value / 2;
  return steps;
}

static long
fibonacci (long n)
{
  return n < 2 ? n : fibonacci (n - 1) + fibonacci (n - 2);
}

static void
calls (int n, long *a)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    a[i] = collatz (a[i]) + fibonacci (i % 7) + labs (a[i] - 9);
}

struct particle
{
  long position[2], speed;
};

static void
members (int n, struct particle *all)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 1; i < n; i++)
    all[i].speed = all[i - 1].position[1] + all[i + 1].position[0];
}

struct flags
{
  unsigned low : 3, high : 9;
};

static void
bit_fields (int n, struct flags *all)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    all[i].high += all[i].low + i;
}

static void
choices (int n, long *a)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    switch (a[i] % 4)
      {
      case 0:
        continue;
      case 1:
        a[i] = 7;
      case 2:
        a[i] *= 5;
        break;
      default:
        a[i] = -i;
      }
}

static void
believed (int n, long *a, long *order)
{
  for (int i = 0; i < n; i++)
    order[i] = i * 7 % n;
#pragma acc kernels loop independent /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    a[order[i]] = i;
}

static void
automatic (int n, long *a)
{
#pragma acc parallel loop auto /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    a[i] += i;
#pragma acc parallel loop auto /* { dg-sequential } */
  for (int i = 1; i < n; i++)
    a[i] += a[i - 1] / 2;
}

static void
ordered (int n, long *a, const long *index)
{
#pragma acc kernels /* { dg-sequential } */
  {
    for (int i = 0; i < n; i++) /* { dg-warning "no loop of this" } */
      a[i] = a[i + 1] + 1;
    for (int i = 0; i < n; i++) /* { dg-warning "no loop of this" } */
      a[index[i]] = i;
    for (int i = 0; i < n; i++) /* { dg-warning "no loop of this" } */
      a[i / 2] = a[i] + i;
    for (int i = 0; i < n; i++) /* { dg-warning "no loop of this" } */
      if ((a[i] += 1) + a[0] > 30)
        break;
  }
}

static void
recurrence_outside (int n, long a[][N])
{
  long hash = 1;
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    {
      for (int j = 0; j < n; j++)
        a[i][j] = hash + j;
      hash = hash * hash % 101 + i;
    }
  *D = hash;
}

static void
wrapping (int n, long *a)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    a[(signed char)i + 128] = 3 * a[(signed char)i + 128] + i;
}

int
main (void)
{
  TWICE (halves (900, A));
  TWICE (odd_from_even (901, A));
  TWICE (reverse (901, A));
  const int distances[] = { 0, 1, -1, 299, 300, 500 };
  for (int index = 0; index < 6; index++)
    {
      TWICE (shift (300, distances[index], A));
      TWICE (strided (300, index - 2, B));
      TWICE (flattened (N, 20, 10 * index - 20, B));
    }
  TWICE (flattened_thrice (12, 13, 14, A, B));
  TWICE (flattened_thrice (12, 13, 14, A, A));
  TWICE (transpose (N, (void *)A));
  TWICE (packed_triangle (N, A, B));
  TWICE (imperfect (N, A, B, C));
  TWICE (imperfect (N, A, C, C));
  TWICE (eliminate (N, (void *)A));
  TWICE (columns (N, (void *)A));
  TWICE (red_points (N, (void *)A));
  TWICE (all_but_one (300, 77, A));
  TWICE (periodic (300, A, B));
  TWICE (periodic (300, A, A));
  TWICE (walk (A, B, B + 300));
  TWICE (walk (B + 1, B, B + 30));
  TWICE (count_down (300, A));
  TWICE (count_down (0, A));
  TWICE (gather (300, A, B, C));
  long *apart = calloc (300, sizeof *apart);
  TWICE (sparse_rows (300, apart, B, C, D), memcpy (A, apart, 300 * sizeof *A));
  TWICE (sparse_rows (300, D, B, C, D));
  TWICE (calls (300, A));
  TWICE (members (300, (void *)A));
  TWICE (bit_fields (300, (void *)A));
  TWICE (choices (300, A));
  TWICE (believed (300, A, B));
  TWICE (automatic (300, A));
  TWICE (ordered (300, A, B));
  TWICE (recurrence_outside (N, (void *)A));
  TWICE (wrapping (100, A));
  TWICE (wrapping (700, A));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
