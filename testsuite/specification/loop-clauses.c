/* The clauses of loop, the cache directive, and routines of each level.  */
/* { dg-all-parallel } */

#include <assert.h>

#define N 37
#define EACH(index) for (int index = 0; index < N; index++)
static int cube[N][N][N], weights[N];

static void
expect (int times)
{
  EACH (i)
  EACH (j)
  EACH (k)
  assert (cube[i][j][k] == times * (i + j * k));
}

#pragma acc routine vector
static void
add_row (int *row, int i, int j)
{
#pragma acc loop vector
  EACH (k)
  row[k] += i + j * k;
}

#pragma acc routine worker
static void
add_plane (int plane[N][N], int i)
{
#pragma acc loop worker
  EACH (j)
  add_row (plane[j], i, j);
}

int
main (void)
{
  EACH (k)
  weights[k] = k;
#pragma acc data copy(cube) copyin(readonly: weights)
  {
#pragma acc parallel loop gang(static : 2) num_workers(2) vector_length(32)
    EACH (i)
#pragma acc loop worker
    EACH (j)
    {
#pragma acc cache(readonly \
                  : weights [0:N])
#pragma acc loop vector
      EACH (k)
      cube[i][j][k] += i + j * weights[k];
    }

#pragma acc parallel loop gang(dim : 2) num_gangs(3, 5)
    EACH (i)
#pragma acc loop gang(dim : 1, static \
                      : *)
    EACH (j)
#pragma acc loop seq
    EACH (k)
    cube[i][j][k] += i + j * k;

#pragma acc kernels loop independent gang(num : 8) vector(length : 32)
    EACH (i)
#pragma acc loop gang(2) vector(4)
    EACH (j)
    EACH (k)
    cube[weights[i]][j][k] += i + j * k;

#pragma acc parallel loop tile(*, 8)
    EACH (i)
    EACH (j)
#pragma acc loop auto
    EACH (k)
    cube[i][j][k]
        += i + j * k;

#pragma acc parallel loop gang
    EACH (i)
    add_plane (cube[i], i);
  }
  expect (5);

  /* "auto" must see the dependence that "independent" would promise away.  */
#pragma acc parallel loop gang copy(cube)
  EACH (i)
#pragma acc loop auto
  for (int k = 1; k < N; k++)
    cube[i][0][k] = cube[i][0][k - 1] + 1;
  EACH (i)
  assert (cube[i][0][N - 1] == 5 * i + N - 1);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
