/* Loops that are cut into parts, so that some of those run in parallel.
   { dg-options "-fplugin-arg-accplug-info" } */

#include "support/check.h"

static void
shifted (int n, long *a, long *b, long *c)
{
#pragma acc kernels if (offload) /* { dg-parallel } */
  for (int i = 1; i < n; i++)    /* { dg-message "distributed into 2" } */
    {
      a[i] = a[i] + c[i];
      b[i] = a[i - 1] * 2 + a[i];
    }
}

static void
recurrence (int n, long *restrict a, long *restrict b, long *restrict last)
{
  long x = 1;
#pragma acc kernels if (offload) /* { dg-parallel } */
  for (int i = 0; i < n; i++)    /* { dg-message "distributed into 2" } */
    {
      if (b[i] > 2)
        a[i] = 3 * a[i];
      x = x / 2 + a[i];
    }
  *last = x;
}

/* A matrix times one vector, and its transpose times another.  */
static void
both_ways (int n, long *restrict q, long *restrict s, long *restrict a, long *restrict p)
{
#pragma acc kernels if (offload) /* { dg-parallel } */
  for (int i = 0; i < n; i++)    /* { dg-message "distributed" } */
    {
      q[i] = 0;
      for (int j = 0; j < n; j++)
        {
          s[j] += p[i] * a[i * n + j];
          q[i] += a[i * n + j] * p[j];
        }
    }
}

static void
scaled_product (int n, double *c, double *a, double *b)
{
#pragma acc parallel loop if (offload) /* { dg-parallel } */
  for (int i = 0; i < n; i++)          /* { dg-message "distributed into 2" } */
    {
      for (int j = 0; j < n; j++)
        c[i * n + j] *= 2;
      for (int k = 0; k < n; k++) /* { dg-message "shared memory" } */
        for (int j = 0; j < n; j++)
          c[i * n + j] += a[i * n + k] * b[k * n + j];
    }
}

/* Each statement needs the other's last value.  */
static void
cycle (int n, long *restrict a, long *restrict b)
{
#pragma acc kernels if (offload) /* { dg-sequential } */
  for (int i = 1; i < n; i++)    /* { dg-warning "no loop of this" } */
    {
      a[i] = b[i - 1] % 5;
      b[i] += a[i];
    }
}

int
main (void)
{
  CHECK (long, 1000, shifted (1000, A, B, C));
  CHECK (long, 1000, shifted (1000, A, B, B - 1));
  CHECK (long, 1000, recurrence (1000, A, B, C));
  CHECK (long, 3000, both_ways (50, A, B, C, D));
  CHECK (double, 20000, scaled_product (140, A, B, C));
  CHECK (long, 1000, cycle (1000, A, B));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
