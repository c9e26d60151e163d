/* The index of an associated loop is private, named in a clause or not, except
   that a search keeps its result.  */
/* { dg-options "-g -Wall -Wextra" } */

#include <assert.h>

#define N 200
static int a[N][N], found[N];

int
main (void)
{
  int i = -1, j = -2, k, base;
#pragma acc kernels /* { dg-parallel } */
#pragma acc loop collapse(force : 2) private(i, j, base)
  for (i = 0; i < N; i++)
    {
      base = i * N;
      for (j = 0; j < N; j++)
        a[i][j] = base + j;
    }
  assert (i == -1 && j == -2);

#pragma acc parallel loop private(i, k) /* { dg-parallel } */
  for (i = 0; i < N; i++)
    {
#pragma acc loop seq
      for (k = 0; k < N; k++)
        if (a[i][k] == i * N + i)
          break;
      found[i] = k;
    }
  for (i = 0; i < N; i++)
    assert (found[i] == i && a[i][N - 1] == i * N + N - 1);

  /* A store to one variable cannot change a bound that is another.  */
  int count = N, totals[2] = { 0 };
#pragma acc kernels loop reduction(+ : totals[1]) /* { dg-parallel } */
  for (i = 0; i < count; i++)
    totals[1] += i;
  assert (totals[1] == N * (N - 1) / 2);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
