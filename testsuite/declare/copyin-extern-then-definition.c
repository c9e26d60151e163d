/* Globals carry declare copyin twice, on the extern declaration (as a header has
   it) and on the definition; a device routine reads them after update device. */
#define N 500

extern long slope, intercept;
#pragma acc declare copyin(slope, intercept)

#pragma acc routine seq
long
line_at (int x)
{
  return slope * x + intercept;
}

long slope = 1, intercept = 0;
#pragma acc declare copyin(slope, intercept)

static int
check (long want_slope, long want_intercept)
{
  long y[N];
#pragma acc parallel loop copyout(y)
  for (int x = 0; x < N; x++)
    y[x] = line_at (x);
  for (int x = 0; x < N; x++)
    if (y[x] != want_slope * x + want_intercept)
      return 1;
  return 0;
}

int
main (void)
{
  if (check (1, 0))
    return 1;
  slope = -6;
  intercept = 11;
#pragma acc update device(slope, intercept)
  return check (-6, 11) ? 2 : 0;
}

/* { dg-all-parallel } */

/* SPDX-License-Identifier: GPL-3.0-or-later */
