/* The best value together with its position: ties go as they would in order.
   { dg-all-parallel } */

#include "support/twice.h"

#include <algorithm>
#include <cmath>

static void
first_and_last (int n, const long *a, long *out)
{
  long most = -1, least = 99, never = 99;
  int first = -1, last = -1, none = -7, count = 0;
  const long *place = nullptr;
#pragma acc kernels
  for (int i = 0; i < n; i++)
    {
      if (a[i] > most)
        most = a[i], first = i;
      if (i % 3 && least >= a[i])
        {
          last = i;
          least = a[i];
          place = &a[i];
        }
      if (a[i] > never)
        never = a[i], none = i;
      count += a[i] > 5;
    }
  const long found[] = { most, first, least, last, never, none, count, place ? place - a : -1 };
  std::copy (found, found + 8, out);
}

static void
pivot (int n, const long *a, long *out)
{
  int best = 0;
  const long *largest;
#pragma acc kernels
  {
    for (int i = 1; i < n; i++)
      if (std::fabs (a[i] - 19.25) > std::fabs (a[best] - 19.25))
        best = i;
    largest = std::max_element (a + 7, a + n);
  }
  out[0] = best;
  out[1] = largest - a;
}

/* The lanes would rather go along the outer loop.  */
static void
plane (int n, int m, const long *a, long *out)
{
  float least = NAN, most = -INFINITY;
  int row = -1, column = -1, stuck = -1, latest = -1;
#pragma acc kernels num_gangs(2) vector_length(32)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      {
        float x = a[j * n + i] % 7 ? a[j * n + i] : NAN;
        if (x > most)
          most = x, row = i, column = j;
        if (x < least)
          least = x, stuck = i;
        if (x == 9)
          latest = i * m + j;
      }
  out[0] = row, out[1] = column, out[2] = stuck, out[3] = latest;
}

static void
rows (int n, int m, const long *__restrict a, long *__restrict out)
{
  long most = -1;
  int row = -1, column = -1;
#pragma acc kernels
  {
    for (int i = 0; i < n; i++)
      {
        int nearest = 0;
        for (int j = 1; j < m; j++)
          if (a[i * m + j] <= a[i * m + nearest])
            nearest = j;
        out[i] = nearest;
      }
    for (int i = 0; i < n; i++)
      {
        out[i] += n;
        for (int j = 0; j < m; j++)
          if (a[i * m + j] + i / 3 > most)
            most = a[i * m + j] + i / 3, row = i, column = j;
      }
  }
  out[n] = row, out[n + 1] = column;
}

int
main ()
{
  for (int n : { 50, 3000 })
    {
      TWICE (first_and_last (n, A, B));
      TWICE (pivot (n, A, B));
    }
  TWICE (plane (N, 70, A, B));
  TWICE (rows (8, 400, A, B));
  TWICE (rows (500, 5, A, B));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
