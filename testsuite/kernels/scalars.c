/* What kernels makes of the variables that a loop assigns: reductions, private
   scalars and scratch arrays, last values and induction variables.  */

#include "support/twice.h"

#include <math.h>
#include <stdbool.h>

/* BODY runs for each i, and X goes from FIRST to *OUT.  */
#define CASE(type, first, ...)                                           \
  TWICE (({                                                              \
    type x = first;                                                      \
    const long *a = A;                                                   \
    _Pragma ("acc kernels") for (int i = 0; i < n; i++) { __VA_ARGS__; } \
    *D = x;                                                              \
  }))

static void
reductions (int n)
{
  CASE (long, 5, x += a[i]);
  CASE (long, 5, x = a[i] + x - i);
  CASE (long, 5, x -= a[i]; x += 2 * a[i + 1]);
  CASE (short, 5, x += a[i] * 99);
  CASE (unsigned, 3, x *= 2 * a[i] + 1);
  CASE (float, 5, x += a[i] * 0.5);
  CASE (double, 1, x *= i % 50 ? 1 : 2);
  CASE (double, 0x1p40, x /= i % 50 ? 1 : 2);
  CASE (int, 0, if (a[i] > 20) x++);
  CASE (int, 0, if (a[i] > 20) x += i; else x--);
  CASE (long, 0, x = a[i] > 9 ? x + a[i] : x);
  CASE (long, 0, if (a[i] * i > x) x = a[i] * i);
  CASE (long, 99, x = x < a[i] - i ? x : a[i] - i);
  CASE (double, 0, if (i % 3 && a[i] * i > x) x = a[i] * i);
  CASE (double, 0, x = fmax (x, fabs (a[i] * -1.0 * i)));
  CASE (float, 0, x = fmax (x, fabs (a[i] * -1.0 * i)));
  CASE (float, 9, x = fminf (a[i] - i, x));
  CASE (double, 0, double d = a[i] - i; if (fabs (d) > x) x = fabs (d));
  CASE (double, 0, double d = a[i] - i; if (i % 2 && d < x) x = d);
  CASE (double, 0, double d = a[i] - i; if (d < x && i % 2) x = d);
  CASE (double, 3, if (a[i] == 7) x = -x);
  CASE (long, 3, if (a[i] == 7) x = ~x);
  CASE (bool, true, if (a[i] == 7) x = !x);
  CASE (long, -1, x &= ~(1L << a[i]));
  CASE (long, 0, x |= 1L << a[i]);
  CASE (long, 0, x ^= a[i] * i);
  CASE (bool, true, x = x && a[i] != 7);
  CASE (bool, true, x &= a[i] < 99);
  CASE (bool, true, x = a[i] != 7 && x);
  CASE (bool, true, if (x) x = a[i] != 7);
  CASE (int, 0, x = x || a[i] == 7);
  CASE (int, 0, x = a[i] == 99 || x);
  CASE (double _Complex, 1, x += a[i] * (1 + 2i));
  CASE (long, 0, for (int j = 0; j < i % 9; j++) x += a[j]);
}

static void
last_values (int n)
{
  CASE (long, -1, x = a[i] + i);
  CASE (long, -1, if (a[i] == 7) x = i);
  CASE (long, -1, if (a[i] == 99) x = i);
  CASE (bool, false, if (a[i] == 7) x = true);
  CASE (long, 3, x += 2);
  CASE (long, -1, for (int j = 0; j < a[i] - 30; j++) x = i + j);
}

static void
inductions (int n, int step, long *a, const long *b)
{
  int i, at = 3;
  long t = -1;
#pragma acc kernels
  for (i = 0; i < n; i++)
    {
      t = b[i] * 2;
      a[at++] = t;
      a[at] = t + 1;
      at += step;
    }
  D[0] = i, D[1] = at, D[2] = t;
}

static void
running_index (int n, int m, long *a)
{
  int at = 0;
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      a[at++] = i - j;
  *D = at;
}

static void
elements (int n, long *a, const long *b, long *c)
{
#pragma acc kernels
  for (int i = 0; i < n; i++)
    a[3] += b[i];
#pragma acc kernels
  for (int i = 0; i < n; i++)
    if (b[i] * i > *c)
      *c = b[i] * i;
  struct
  {
    double low;
    long sum;
  } both = { 99, 0 };
#pragma acc kernels
  for (int i = 0; i < n; i++)
    {
      both.low = b[i] - i < both.low ? b[i] - i : both.low;
      both.sum += b[i];
    }
  double totals[3] = { 0 };
#pragma acc kernels
  for (int i = 0; i < n; i++)
    totals[0] += b[i], totals[1] += i, totals[2]++;
  int bins[N] = { 0 };
#pragma acc kernels
  for (int i = 0; i < n; i++)
    bins[b[i]]++;
  D[0] = both.low, D[1] = both.sum, D[2] = totals[0], D[3] = totals[1];
  D[4] = totals[2];
  memcpy (D + 5, bins, sizeof bins);
}

static void
scratch (int n, int m, long *a, long *restrict heap)
{
  long fixed[3] = { 0 }, sized[m];
#pragma acc kernels
  for (int i = 0; i < n; i++)
    {
      fixed[0] = a[i], fixed[1] = i, fixed[2] = 5;
      a[i] = fixed[i % 3];
    }
#pragma acc kernels
  for (int i = 0; i < n; i++)
    {
      sized[0] = a[i];
      for (int k = 1; k < m; k++)
        sized[k] = sized[k - 1] + k;
      a[i] = sized[m - 1];
    }
#pragma acc kernels
  for (int i = 0; i < n; i++)
    {
      for (int k = 0; k < m; k++)
        heap[k] = a[i] * k;
      for (int k = 0; k < m; k++)
        a[i] = a[i] / 2 + heap[m - 1 - k];
    }
    /* The directive is believed, but for what is surely scratch space.  */
#pragma acc kernels loop independent
  for (int i = 0; i < n; i++)
    {
      for (int k = 0; k < 3; k++)
        fixed[k] = a[i] + k;
      a[i] = fixed[2 - i % 3] * fixed[0];
    }
  D[0] = fixed[0], D[1] = fixed[1], D[2] = sized[m / 2];
}

/* An inner loop adds to the bin that the outer one chose.  */
static void
weighted_bins (int n, int m, const long *weight, long *out)
{
  int bins[16] = { 0 };
#pragma acc kernels
  for (int i = 0; i < n; i++)
    {
      int chosen = weight[i % m] * i & 15;
      for (int k = 0; k < m; k++)
        bins[chosen] += weight[k];
    }
  memcpy (out, bins, sizeof bins);
}

/* Two indices that close in on each other.  */
static void
reverse (int n, long *a)
{
#pragma acc kernels
  for (int i = 0, j = n - 1; i < j; i++, j--)
    {
      long first = a[i];
      a[i] = a[j] + 1, a[j] = first;
    }
}

/* { dg-all-parallel } */

int
main (void)
{
  reductions (700);
  last_values (700);
  TWICE (inductions (700, 2, A, B));
  TWICE (running_index (N, N + 1, A));
  TWICE (reverse (700, A), reverse (701, B));
  TWICE (weighted_bins (20000, 9, A, B));
  TWICE (elements (700, A, B, C));
  TWICE (scratch (700, 9, A, B));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
