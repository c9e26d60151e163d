/* With num_gangs, each gang keeps its own scalars and its own iterations.  */
/* { dg-all-parallel } */

#include <assert.h>

enum
{
  GANGS = 8,
  SIZE = 100
};

int __pgi_gangidx (void);
static int results[SIZE], rows[GANGS][SIZE];

static void
running_sums (void)
{
  int sum = 5;
#pragma acc parallel loop gang(static : 3) num_gangs(GANGS) firstprivate(sum)
  for (int i = 0; i < SIZE; i++)
    results[i] = sum += i;

  int sums[GANGS] = { 0 };
  for (int i = 0; i < SIZE; i++)
    assert (results[i] == 5 + (sums[i / 3 % GANGS] += i));
  assert (sum == 5);
}

static void
from_loop_to_loop (void)
{
#pragma acc parallel num_gangs(GANGS) vector_length(32)
  {
    int mine = -1;
#pragma acc loop gang(static : 1)
    for (int i = 0; i < GANGS; i++)
      mine = 2 * i;
#pragma acc loop gang(static : 1)
    for (int i = 0; i < GANGS; i++)
      for (int j = 0; j < SIZE; j++)
        rows[i][j] = mine + j;
  }
  for (int i = 0; i < GANGS * SIZE; i++)
    assert (rows[i / SIZE][i % SIZE] == 2 * (i / SIZE) + i % SIZE);
}

/* No two threads may update a gang's slot at once.  */
static void
slot_for_each_gang (void)
{
  int counts[GANGS] = { 0 };
#pragma acc parallel loop gang num_gangs(GANGS) copy(counts)
  for (int i = 0; i < GANGS * SIZE; i++)
    counts[__pgi_gangidx ()]++;
  for (int gang = 0; gang < GANGS; gang++)
    assert (counts[gang] == SIZE);
}

int
main (void)
{
  running_sums ();
  from_loop_to_loop ();
  slot_for_each_gang ();
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
