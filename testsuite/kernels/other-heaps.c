/* Memory that another thread allocated comes from a heap of its own, and is
   found there too, also once that heap is full.
   { dg-options "-pthread" } { dg-all-parallel }  */

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>

enum
{
  N = 50,
  FILLERS = 700
};

static int *rows[N];
static void *volatile filler;

static void *
allocate (void *unused)
{
  for (int row = 0; row < N; row++)
    {
      rows[row] = calloc (N, sizeof (int));
      for (int turn = 0; row == N / 2 && turn < FILLERS; turn++)
        filler = malloc (100000);
    }
  return unused;
}

int
main (void)
{
  pthread_t thread;
  pthread_create (&thread, NULL, allocate, NULL);
  pthread_join (thread, NULL);
  int order[N], *first = rows[0], *last = rows[N - 1];
  for (int index = 0; index < N; index++)
    order[index] = index * 7 % N;
#pragma acc parallel loop
  for (int index = 0; index < N; index++)
    first[order[index]] = last[order[index]] = index;
#pragma acc parallel loop
  for (int row = 0; row < N; row++)
    rows[row][order[row]] += 100;
  assert (first[7] == 1 && last[14] == 2 && first[0] == 100
          && rows[3][21] == 100 && last[43] == 149);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
