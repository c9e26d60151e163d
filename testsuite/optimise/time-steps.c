/* Time loops that take three steps for each pass over memory.
   { dg-options "-fplugin-arg-accplug-info" }
   { dg-additional-sources support/launches.c }
   { dg-all-parallel } */

#include "support/counted.h"

#define AT(a, up, left) a[(j + (up)) * n + i + (left)]
#define STENCIL(a) \
  (0.25 * (AT (a, -1, 0) + AT (a, 1, 0) + AT (a, 0, -1) + AT (a, 0, 1)))

static void __attribute__ ((noipa))
swapped (int n, int steps, double *a, double *b)
{
#pragma acc data copy(a[ : n * n], b[ : n * n])
  for (int step = 0; step < steps; step++)
    {
#pragma acc parallel loop collapse(2) present(a, b)
      for (int j = 1; j < n - 1; j++) /* { dg-message "3 time steps" } */
        for (int i = 1; i < n - 1; i++)
          AT (b, 0, 0) = STENCIL (a);
      double *old = a;
      a = b, b = old;
    }
}

static void __attribute__ ((noipa))
copied_back (int n, int steps, double *a, double *b)
{
#pragma acc data copy(a[ : n * n], b[ : n * n])
  for (int step = 0; step < steps; step++)
#pragma acc kernels
    {
      for (int j = 1; j < n - 1; j++) /* { dg-message "3 time steps" } */
        for (int i = 1; i < n - 1; i++)
          AT (b, 0, 0) = STENCIL (a);
      for (int j = 1; j < n - 1; j++)
        for (int i = 1; i < n - 1; i++)
          AT (a, 0, 0) = AT (b, 0, 0);
    }
}

static void __attribute__ ((noipa))
by_parity (int n, int steps, double *a, double *b)
{
  double *levels[] = { a, b };
#pragma acc data copy(a[ : n * n], b[ : n * n])
  for (int step = 0; step < steps; step++)
    {
      double *from = levels[step % 2], *to = levels[1 - step % 2];
#pragma acc parallel loop collapse(2)
      for (int j = 1; j < n - 1; j++) /* { dg-message "3 time steps" } */
        for (int i = 1; i < n - 1; i++)
          AT (to, 0, 0) = STENCIL (from);
    }
}

static double *now, *next;

/* The host sees the data of one step, and another step has a new weight.  */
static void __attribute__ ((noipa))
interrupted (int n, double *a, double *b, double *seen)
{
  now = a, next = b;
  double weight = 1;
#pragma acc data copy(a[ : n * n], b[ : n * n])
  for (int step = 0;; step++)
    {
      double *from = now, *to = next;
#pragma acc parallel loop collapse(2)
      for (int j = 1; j < n - 1; j++) /* { dg-message "3 time steps" } */
        for (int i = 1; i < n - 1; i++)
          AT (to, 0, 0) = weight * STENCIL (from);
      now = to, next = from;
      if (step == 4)
        {
#pragma acc update self(a[ : n * n], b[ : n * n])
          *seen = a[5 * n + 5] + b[5 * n + 5];
        }
      if (step == 8)
        weight = 2;
      if (step == 12)
        break;
    }
}

/* The host reads each step's result.  */
static void __attribute__ ((noipa))
watched (int n, double *a, double *b, double *seen)
{
  for (int step = 0; step < 5; step++)
    {
#pragma acc parallel loop collapse(2)
      for (int j = 1; j < n - 1; j++) /* { dg-bogus "time steps" } */
        for (int i = 1; i < n - 1; i++)
          AT (b, 0, 0) = STENCIL (a);
      double *old = a;
      a = b, b = old;
      seen[step] = a[n + 1];
    }
}

int
main (void)
{
  enum
  {
    N = 270
  };
  /* A block is two launches, one of them for the edges.  */
  COUNTED (double, N *N, swapped (N, 3, A, B), 3, 3);
  COUNTED (double, N *N, swapped (N, 4, A, B), 3, 4);
  COUNTED (double, N *N, swapped (N, 11, A, B), 8, 11);
  COUNTED (double, N *N, swapped (20, 11, A, B), 11, 11);
  COUNTED (double, N *N, by_parity (N, 11, A, B), 8, 11);
  COUNTED (double, N *N, copied_back (N, 8, A, B), 12, 12);
  COUNTED (double, N *N, interrupted (N, A, B, C), 10, 13);
  COUNTED (double, N *N, watched (N, A, B, C), 5, 5);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
