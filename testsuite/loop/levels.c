/* Code between the levels runs once for each iteration around it, whatever the
   sizes of the launch.  */

#include <assert.h>
#include <string.h>

#define ACC(...) _Pragma (#__VA_ARGS__)

enum
{
  L = 5,
  M = 7,
  N = 45
};

struct result
{
  int planes[L], rows[L][M], cells[L][M][N], calls;
};

#define NEST(r, GANG, WORKER, VECTOR)                                        \
  GANG for (int i = 0; i < L; i++)                                           \
  {                                                                          \
    int base = ++r.planes[i] + i, shared[M];                                 \
    WORKER for (int j = 0; j < M; j++) shared[j] = base * j;                 \
    WORKER for (int j = 0; j < M - i % 2; j++)                               \
    {                                                                        \
      int sum = shared[M - 1 - j], hit = -1;                                 \
      r.rows[i][j] += sum;                                                   \
      if (j == 3)                                                            \
        continue;                                                            \
      for (int pass = 0; pass < j % 3; pass++)                               \
        VECTOR for (int k = j; k < N; k++) r.cells[i][j][k] += r.rows[i][j]; \
      VECTOR for (int k = 0; k < N; k++) if (k == i + j) hit = k;            \
      r.rows[i][j] += hit + r.cells[i][j][N - 1];                            \
      ACC (acc atomic)                                                       \
      r.calls++;                                                             \
    }                                                                        \
    r.planes[i] += r.rows[i][M - 2];                                         \
  }

static struct result wanted, found;

static void
check (void)
{
  assert (memcmp (&wanted, &found, sizeof found) == 0);
  memset (&found, 0, sizeof found);
}

static void
sized (int gangs, int workers, int lanes)
{
#pragma acc parallel num_gangs(gangs) num_workers(workers) vector_length(lanes) /* { dg-parallel } */
  NEST (found, ACC (acc loop gang), ACC (acc loop worker), ACC (acc loop vector))
  check ();
#pragma acc parallel num_gangs(gangs) vector_length(lanes) /* { dg-parallel } */
  NEST (found, ACC (acc loop gang), ACC (acc loop seq), ACC (acc loop vector))
  check ();
#pragma acc parallel num_workers(workers) vector_length(lanes) /* { dg-parallel } */
  NEST (found, ACC (acc loop gang worker), , ACC (acc loop vector))
  check ();
}

int
main (void)
{
  NEST (wanted, , , )
  sized (1, 1, 1);
  sized (2, 3, 32);
  sized (9, 2, 100);
  sized (3, 40, 7);
  sized (2, 64, 4096);
#pragma acc parallel /* { dg-parallel } */
  NEST (found, ACC (acc loop), ACC (acc loop), ACC (acc loop))
  check ();
#pragma acc parallel /* { dg-parallel } */
  NEST (found, ACC (acc loop seq), ACC (acc loop worker), ACC (acc loop vector))
  check ();
#pragma acc serial /* { dg-sequential } */
  NEST (found, ACC (acc loop gang), ACC (acc loop worker), ACC (acc loop vector))
  check ();
  for (int offload = 0; offload < 2; offload++)
    {
#pragma acc kernels if (offload) /* { dg-parallel } */
      NEST (found, , , )
      check ();
    }
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
