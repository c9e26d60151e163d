/* Nests that fuse, in one construct and across several, and some that must not.
   { dg-options "-fplugin-arg-accplug-info" }
   { dg-all-parallel } */

#include "support/check.h"

/* Without "if", constructs can merge; the host device is then the reference.  */
#include <openacc.h>
static acc_device_t device;
#define ON_BOTH(call) (acc_set_device_type (offload ? device : acc_device_host), call)

static void
streams (int n, double *a, double *b, double *c, double *sums)
{
  double sum = 1, least = 100;
#pragma acc kernels if (offload)
  {
    for (int i = 0; i < n; i++)
      c[i] = a[i];
    for (int i = 0; i < n; i++) /* { dg-message "fused with" } */
      {
        b[i] = 2 * c[i];
        sum += b[i];
      }
    for (int i = 0; i < n; i++) /* { dg-message "fused with" } */
      c[i] = a[i] + b[i];
    for (int i = 0; i < n; i++) /* { dg-message "fused with" } */
      least = c[i] - i < least ? c[i] - i : least;
    /* This one needs a whole sum, and the next a neighbour.  */
    for (int i = 0; i < n; i++) /* { dg-bogus "fused with" } */
      a[i] = sum;
    for (int i = 0; i < n; i++) /* { dg-bogus "fused with" } */
      b[i] += a[n - 1 - i] + i;
  }
  sums[0] = sum, sums[1] = least;
}

static void
planes (int n, int m, int rows, long *a, long *b, long *c)
{
#pragma acc kernels if (offload)
  {
    for (int j = 1; j < m; j++)
      for (int i = 0; i < n; i++)
        b[j * n + i] = a[j * n + i] - a[(j - 1) * n + i];
    for (int j = 1; j < rows; j++) /* { dg-message "fused with" } */
      for (int i = 0; i < n; i++)
        c[j * n + i] += b[j * n + i] * j;
  }
}

static void
constructs (int n, long *a, long *b, long *c, long *total)
{
#pragma acc data copy(a[:n + 1], b[:n], c[:n])
  {
#pragma acc parallel loop present(a[:n], b[:n])
    for (int i = 0; i < n; i++)
      b[i] = a[i] + i;
    long sum = 5;
#pragma acc parallel loop present(b[:n], c[:n]) reduction(+ : sum)
    for (int i = 0; i < n; i++) /* { dg-message "fused with" } */
      sum += c[i] += b[i];
    long factor = sum % 7;
#pragma acc parallel loop
    for (int i = 0; i < n; i++) /* { dg-bogus "fused with" } */
      a[i] = factor * c[i];
#pragma acc parallel loop
    for (int i = 0; i < n; i++) /* { dg-message "by recomputation" } */
      b[i] = a[i + 1];
    *total = sum;
  }
}

/* The host sees the first construct's result before the second runs.  */
static void
host_between (int n, long *a, long *b)
{
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    a[i] += 3;
  long last = a[n - 1];
#pragma acc parallel loop
  for (int i = 0; i < n; i++) /* { dg-bogus "fused with" } */
    b[i] = a[i] * last;
}

int
main (void)
{
  device = acc_get_device_type ();
  for (int n = 100; n < 30000; n += 20000)
    {
      CHECK (double, 30000, streams (n, A, B, C, D));
      CHECK (long, 30000, planes (101, n / 100 + 2, n / 100 + 2, A, B, C));
      CHECK (long, 30000, planes (101, n / 100 + 2, n / 100 + 3, A, B, C));
      CHECK (long, 30000, planes (101, n / 100 + 2, n / 100 + 2, A, B, A));
      CHECK (long, 30000, ON_BOTH (constructs (n, A, B, C, D)));
      CHECK (long, 30000, ON_BOTH (host_between (n, A, B)));
    }
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
