/* Producers that their consumers recompute, and temporaries that vanish.
   { dg-options "-fplugin-arg-accplug-info" }
   { dg-additional-sources support/launches.c }
   { dg-all-parallel } */

#include "support/counted.h"

#define AT(a, up, left) a[(j + (up)) * n + i + (left)]
#define STENCIL(a) \
  (0.25 * (AT (a, -1, 0) + AT (a, 1, 0) + AT (a, 0, -1) + AT (a, 0, 1)))

/* T lives and dies on the device, unless the caller has put it there.  */
static void __attribute__ ((noipa))
scratch (int n, double *a, double *b, double *t)
{
#pragma acc data copy(a[ : n * n], b[ : n * n]) create(t[ : n * n])
  for (int step = 0; step < 3; step++)
    {
#pragma acc parallel loop collapse(2)
      for (int j = 1; j < n - 1; j++) /* { dg-message "'t' is then not stored" } */
        for (int i = 1; i < n - 1; i++)
          AT (t, 0, 0) = STENCIL (a);
#pragma acc parallel loop collapse(2)
      for (int j = 2; j < n - 2; j++) /* { dg-message "by recomputation" } */
        for (int i = 2; i < n - 2; i++)
          AT (b, 0, 0) = STENCIL (t);
      double *old = a;
      a = b, b = old;
    }
}

static void
held_by_caller (int n, double *a, double *b, double *t)
{
#pragma acc data copy(t[ : n * n])
  scratch (n, a, b, t);
}

/* T is the device's own, and is freed at once; U is copied out first.  */
static void __attribute__ ((noipa))
allocated (int n, const double *a, double *b, double *c)
{
  double *t = acc_malloc (n * sizeof *t), *u = acc_malloc (n * sizeof *u);
#pragma acc data copyin(a[ : n]) copy(b[ : n]) deviceptr(t, u)
  {
#pragma acc parallel loop
    for (int i = 0; i < n; i++) /* { dg-message "'t' is then not stored" } */
      t[i] = 2 * a[i], u[i] = a[i] + 1;
#pragma acc parallel loop
    for (int i = 2; i < n - 2; i++) /* { dg-message "by recomputation" } */
      b[i] = t[i - 1] + t[i] + u[i];
  }
  acc_memcpy_from_device (c, u, n * sizeof *u);
  acc_free (t);
  acc_free (u);
}

/* An update shows T, so it is stored; its edge is read but never written.  */
static void __attribute__ ((noipa))
shown (int n, double *a, double *b, double *t)
{
#pragma acc data copyin(a[ : n * n], t[ : n * n]) copy(b[ : n * n])
  {
#pragma acc parallel loop collapse(2)
    for (int j = 1; j < n - 1; j++) /* { dg-bogus "not stored" } */
      for (int i = 1; i < n - 1; i++)
        AT (t, 0, 0) = STENCIL (a);
#pragma acc parallel loop collapse(2)
    for (int j = 1; j < n - 1; j++) /* { dg-message "by recomputation" } */
      for (int i = 1; i < n - 1; i++)
        AT (b, 0, 0) = STENCIL (t);
#pragma acc update self(t[ : n * n])
  }
}

static inline void
reconstruct (int n, const double *u, double *slope)
{
#pragma acc parallel loop present(u, slope)
  for (int i = 1; i < n - 1; i++) /* { dg-message "'slope' is then not" } */
    if (u[i - 1] < u[i + 1])
      slope[i] = u[i] - u[i - 1];
    else
      slope[i] = u[i + 1] - u[i];
}

/* Through calls, with a sum, and with arrays that nobody else can know of.  */
static void __attribute__ ((noipa))
fluxes (int n, double *u, double *next, double *total)
{
  double *slope = malloc (n * sizeof *u), *flux = malloc (n * sizeof *u);
  double sum = 1;
#pragma acc enter data create(slope[ : n], flux[ : n])
#pragma acc data copyin(u[ : n]) copy(next[ : n])
  {
    reconstruct (n, u, slope);
#pragma acc parallel loop
    for (int i = 1; i < n - 2; i++) /* { dg-message "by recomputation" } */
      flux[i] = u[i] + slope[i] * slope[i + 1];
#pragma acc parallel loop reduction(+ : sum)
    for (int i = 2; i < n - 2; i++) /* { dg-message "by recomputation" } */
      sum += next[i] = u[i] - (flux[i] - flux[i - 1]);
  }
#pragma acc exit data delete (slope[ : n], flux[ : n])
  free (slope), free (flux);
  *total = sum;
}

/* The second nest overwrites what other points would recompute from.  */
static void __attribute__ ((noipa))
in_place (int n, double *u, double *flux)
{
#pragma acc kernels
  {
    for (int i = 0; i < n - 1; i++)
      flux[i] = u[i] + u[i + 1];
    for (int i = 1; i < n - 1; i++) /* { dg-bogus "fused" } */
      u[i] -= flux[i] - flux[i - 1];
  }
}

/* The first nest runs only if IS_DUE.  */
static void __attribute__ ((noipa))
sometimes (int n, int is_due, double *a, double *b, double *t)
{
#pragma acc kernels
  {
    if (is_due)
      for (int i = 0; i < n; i++)
        t[i] = 2 * a[i];
    for (int i = 1; i < n - 1; i++)
      b[i] = t[i - 1] + t[i + 1];
  }
}

int
main (void)
{
  enum
  {
    N = 270
  };
  COUNTED (double, N *N, scratch (N, A, B, calloc (part, sizeof *A)), 3, 6);
  COUNTED (double, N *N, scratch (20, A, B, calloc (part, sizeof *A)), 6, 6);
  COUNTED (double, N *N, held_by_caller (N, A, B, C), 6, 6);
  COUNTED (double, N *N, shown (N, A, B, C), 2, 2);
  COUNTED (double, N *N, allocated (N * N, A, B, C), 2, 2);
  COUNTED (double, N *N, fluxes (N * N, A, B, C), 1, 1);
  COUNTED (double, N *N, in_place (N * N, A, B), 2, 2);
  COUNTED (double, N *N, sometimes (N * N, 0, A, B, C), 1, 1);
  COUNTED (double, N *N, sometimes (N * N, 1, A, B, C), 2, 2);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
