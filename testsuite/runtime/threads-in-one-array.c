/* Two threads update alternate elements of one absent array, in host loops that
   keep their transfers back.  Neither may undo the other's work.
   { dg-options "-pthread" } { dg-all-parallel }  */

#include <assert.h>
#include <pthread.h>

enum
{
  N = 600,
  STEPS = 600,
  ROUNDS = 5
};

static double values[2 * N];
static pthread_barrier_t start;

static void *
update (void *first)
{
  double *own = first;
  for (int round = 0; round < ROUNDS; round++)
    {
      pthread_barrier_wait (&start);
      for (int step = 0; step < STEPS; step++)
        {
#pragma acc parallel loop
          for (long i = 0; i < N; i++)
            own[2 * i] += 1;
        }
    }
  return NULL;
}

int
main (void)
{
  pthread_t other;
  pthread_barrier_init (&start, NULL, 2);
  pthread_create (&other, NULL, update, values + 1);
  update (values);
  pthread_join (other, NULL);
  for (int i = 0; i < 2 * N; i++)
    assert (values[i] == ROUNDS * STEPS);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
