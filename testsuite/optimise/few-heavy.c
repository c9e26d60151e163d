/* A few heavy iterations, whose inner loops run in parallel where no result can
   show it.
   { dg-options "-fplugin-arg-accplug-info -ffp-contract=off" }
   { dg-all-parallel } */

#include "support/check.h"

/* A stream of numbers, a sum that any other order would round differently, and
   a tally.  */
__attribute__ ((noipa)) static void
streams (int n, int length, double *draws, double *bins, double *sums)
{
#pragma acc parallel loop gang vector if (offload) \
    copy(draws[0 : n * length], bins[0 : 4 * n], sums[0 : n])
  for (int k = 0; k < n; k++)
    {
      unsigned state = k;
      for (int i = 0; i < length; i++)
        draws[i * n + k] = (state = state * 1664525 + 1013904223) >> 8;
      double sum = sums[k] + 0.1;
      for (int i = 0; i < length; i++) /* { dg-message "'bins' atomically.*shared by a warp" } */
        {
          double x = draws[i * n + k] + 1;
          if ((int)x % 3)
            {
              sum += (x / 7 - 1e6) / (x / 3 + 1) * (x / 11 - 1e5);
              bins[(int)x % 4 * n + k] += 1;
            }
        }
      sums[k] = sum * bins[k];
    }
}

/* All iterations count in one element.  */
__attribute__ ((noipa)) static void
hits (int n, int length, const double *in, double *count)
{
#pragma acc parallel loop gang vector if (offload) \
    copyin(in[0 : length]) copy(count[0 : 1])
  for (int k = 0; k < n; k++)
    for (int i = 0; i < length; i++) /* { dg-bogus "atomically" } */
      if ((in[i] + 1) / (k + 3) / (in[i] + 2) > 0.5 / (i + 1) / (k + 1))
        count[0] += 1;
}

/* Only the middle loop is independent.  */
__attribute__ ((noipa)) static void
boxes (int n, const double *at, double *force)
{
  struct
  {
    double x, y;
  } gap;
#pragma acc parallel loop copyin(at[0 : 40 * n]) copy(force[0 : 40 * n]) if (offload)
  for (int box = 0; box < n; box++)
#pragma acc loop seq
    for (int near = 0; near <= box % 3; near++) /* { dg-message "'seq' clause" } */
#pragma acc loop seq
      for (int i = 0; i < 40; i++) /* { dg-message "ignores 'seq'" } */
#pragma acc loop seq
        for (int j = 0; j < 40; j++) /* { dg-message "'seq' clause" } */
          {
            gap.x = at[40 * box + i] - at[40 * (box - near) + j];
            gap.y = gap.x / 3;
            force[40 * box + i] += gap.x * gap.y;
          }
}

/* A sum and a dependence keep their order.  */
__attribute__ ((noipa)) static void
in_order (int n, int length, double *a, double *sums)
{
#pragma acc parallel loop if (offload)
  for (int k = 0; k < n; k++)
    {
      double sum = 0;
#pragma acc loop seq
      for (int i = 0; i < length; i++) /* { dg-message "'seq' clause" } */
        sum += a[k * length + i] / 3;
      sums[k] = sum;
    }
#pragma acc parallel loop if (offload)
  for (int k = 0; k < n; k++)
#pragma acc loop seq
    for (int i = 1; i < length; i++) /* { dg-message "'seq' clause" } */
      a[k * length + i] += a[k * length + i - 1];
}

int
main (void)
{
  for (int length = 1; length < 400; length += 31 + 2 * length)
    {
      CHECK (double, 4000, streams (6, length, A, B, C));
      CHECK (double, 4000, hits (6, length, A, B));
      CHECK (double, 4000, in_order (6, length, A, B));
    }
  CHECK (double, 400, boxes (7, A, B));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
