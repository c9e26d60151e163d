/* With no num_gangs, a gang routine that is not inlined gives what one gang
   would, also where an inner loop or a second pointer reaches other gangs'
   elements.
   { dg-additional-sources "support/gangs-read-each-other.c" }  */

#include <assert.h>

#pragma acc routine gang
void tail_sums (int n, double *a, double *sums);
#pragma acc routine gang
void mirror (int n, double *a, const double *same, double *out);
#pragma acc routine gang
void spread (int n, double *a, const double *same);
#pragma acc routine gang
void windows (int n, double *a, double *sums);

enum
{
  N = 3000
};

static double a[N], b[N], c[N];

int
main (void)
{
#pragma acc parallel copy(a, b)
  tail_sums (N, a, b);
  for (int i = 0; i < N; i++)
    assert (b[i] == (N - i) * (N - 1.0 + i) / 2);
#pragma acc parallel copy(c, b)
  mirror (N, c, c, b);
  for (int i = 0; i < N; i++)
    assert (b[i] == N - 1 - i);
#pragma acc parallel copy(c)
  spread (N, c, c);
  for (int i = 0; i < N; i++)
    assert (c[i] == 1);
  for (int i = 0; i < N; i++)
    b[i] = 0;
#pragma acc parallel copy(c, b)
  windows (N - 500, c, b);
  for (int i = 0; i < N - 1000; i++)
    assert (b[i] == 1000);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
