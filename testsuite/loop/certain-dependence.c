/* A bare directive on a loop whose iterations surely depend on each other: the
   loop keeps its order, and loops that only might depend stay parallel.  */
#include <string.h>

#define N 70

static long grid[N][N], expected[N][N], line[N * N], scratch[N];

static void
reset (void)
{
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      grid[i][j] = expected[i][j] = line[i * N + j] = (i * 7 + j * 3) % 11;
}

static int
differs (void)
{
  return memcmp (grid, expected, sizeof grid) != 0;
}

__attribute__ ((noipa)) static int
certain (int n)
{
  int bad = 0;

  reset ();
#pragma acc parallel loop     /* { dg-parallel } */
  for (int i = 1; i < n; i++) /* { dg-warning "runs in order.*'grid" } */
#pragma acc loop
    for (int j = 0; j < n; j++)
      grid[i][j] += grid[i - 1][j];
  for (int i = 1; i < n; i++)
    for (int j = 0; j < n; j++)
      expected[i][j] += expected[i - 1][j];
  bad += differs ();

  /* Forward substitution: the inner loop is a sum.  */
  reset ();
#pragma acc parallel loop num_gangs(8)
  for (int i = 0; i < n; i++) /* { dg-warning "runs in order" } */
    {
#pragma acc loop
      for (int j = 0; j < i; j++)
        grid[0][i] += line[i * n + j] * grid[0][j];
      grid[0][i] %= 101;
    }
  for (int i = 0; i < n; i++)
    {
      for (int j = 0; j < i; j++)
        expected[0][i] += line[i * n + j] * expected[0][j];
      expected[0][i] %= 101;
    }
  bad += differs ();

  /* A forgotten private clause needs no order.  */
  reset ();
#pragma acc parallel loop /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    {
      for (int j = 0; j < N; j++)
        scratch[j] = grid[i][j] + i;
      for (int j = 0; j < N; j++)
        grid[i][j] = scratch[N - 1 - j];
    }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < N; j++)
      expected[i][j] = line[i * N + N - 1 - j] + i;
  return bad + differs ();
}

__attribute__ ((noipa)) static int
possible (int n, int shift, int colour)
{
  reset ();
#pragma acc parallel loop /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    grid[0][i] = grid[0][i + shift];
#pragma acc parallel loop /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    grid[1][i] = grid[1][i + N / 2];
#pragma acc parallel loop /* { dg-parallel } */
  for (int i = 1; i < n; i++)
    if (i % 2 != colour)
      grid[2][i] += grid[2][i - 1];
#pragma acc parallel loop independent /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    grid[3][i] = grid[3][0];

  for (int i = 0; i < n; i++)
    {
      expected[0][i] = expected[0][i + shift];
      expected[1][i] = expected[1][i + N / 2];
      if (i % 2 != colour)
        expected[2][i] += expected[2][i - 1];
      expected[3][i] = expected[3][0];
    }
  return differs ();
}

int
main (void)
{
  return certain (N) || possible (N / 2, N / 2, 0);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
