/* Nests whose shape the scheduler has to change: with sizes in clauses, with the
   sequential loop outermost, and with a sum over a triangle.
   { dg-options "-fplugin-arg-accplug-info" }
   { dg-all-parallel } */

#include "support/check.h"

#include <limits.h>

static void
sized (int n, int m, int *restrict c, int *restrict a, int *restrict b)
{
#pragma acc parallel loop gang worker num_workers(2) vector_length(32) if (offload)
  for (int i = 0; i < n; i++)
#pragma acc loop vector
    for (int j = 0; j < m; j++)
      {
        int sum = 0;
#pragma acc loop seq
        for (int k = 0; k < 19 + n % 2; k++)
          sum += a[i * 20 + k] * b[k * m + j];
        c[i * m + j] += sum;
      }
#pragma acc parallel loop vector_length(96) if (offload) /* { dg-message "only hints" } */
  for (int i = 0; i < n * m; i++)                        /* { dg-message "iterations for each thread" } */
    c[i] += a[i];
}

static void
both_ways (int n, int m, long *y, long *t, long *a)
{
#pragma acc kernels if (offload)
  {
    for (int i = 0; i < m; i++)
      for (int j = 0; j < n; j++) /* { dg-message "iterations for each thread" } */
        t[i] += a[i * n + j] * y[j];
    for (int i = 0; i < m; i++) /* { dg-message "ahead" } */
      for (int j = 0; j < n; j++)
        y[j] += a[i * n + j] * t[i];
    for (int i = 1; i < m; i++) /* { dg-message "register" } */
      for (int j = 0; j < n; j++)
        a[i * n + j] = a[(i - 1) * n + j] / 2 + j;
  }
}

static void
pairs (int n, long *restrict total, long *restrict x)
{
  long sum = 0;
#pragma acc parallel loop reduction(+ : sum) if (offload)
  for (int i = 0; i < n; i++)
#pragma acc loop reduction(+ : sum)
    for (int j = 0; j < i; j++)
      sum += x[i] * x[j] + j;
  *total = sum;
}

__attribute__ ((noipa)) static void
quotients (int divisor, int *restrict whole, int *restrict rest)
{
#pragma acc parallel loop if (offload)
  for (int i = 0; i < 600; i++)
    {
      int number = i < 200 ? i - 100 : i < 400 ? INT_MAX - (i - 200)
                                               : INT_MIN + (i - 400);
      whole[i] = number / divisor;
      rest[i] = number % divisor;
    }
}

/* Each type of dividend, small and large, and an index that may be either.  */
__attribute__ ((noipa)) static void
long_quotients (long divisor, long first, unsigned long *restrict results)
{
  unsigned narrow = (unsigned)divisor | !(unsigned)divisor;
#pragma acc parallel loop if (offload)
  for (long i = first; i < first + 200; i++)
    {
      unsigned long *own = &results[8 * (i - first)];
      unsigned long number = i * 0x9e3779b97f4a7c15UL >> (i & 63);
      own[0] = number / divisor, own[1] = ~number % divisor;
      own[2] = (long)number / divisor, own[3] = (long)~number % divisor;
      own[4] = (unsigned)number / narrow, own[5] = (unsigned)number % narrow;
      own[6] = i / divisor % divisor, own[7] = i % divisor;
    }
}

int
main (void)
{
  CHECK (int, 300000, sized (531, 510, A, B, C));
  CHECK (int, 3000, sized (20, 50, A, B, C));
  for (int m = 3; m < 80; m += 1 + m)
    CHECK (long, 30000, both_ways (301, m, A, B, C));
  CHECK (long, 700, pairs (650, A, B));
  CHECK (long, 700, pairs (65, A, B));
  static const int divisors[] = { 1, 2, -2, 3, -7, 641, 65537, 1 << 30, (1 << 30) + 1, INT_MAX, INT_MIN };
  for (size_t index = 0; index < sizeof divisors / sizeof *divisors; index++)
    CHECK (int, 600, quotients (divisors[index], A, B));
  static const long longs[] = { 1, 3, -7, 1L << 31, (1L << 32) + 1, 1L << 40, -5L << 33, LONG_MAX, LONG_MIN };
  for (size_t index = 0; index < sizeof longs / sizeof *longs; index++)
    for (long first = -100; first < 1L << 32; first += (1L << 31) - 150)
      CHECK (long, 1600, long_quotients (longs[index], first, (void *)A));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
