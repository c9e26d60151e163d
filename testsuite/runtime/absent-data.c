/* Data that no clause names, where the compiler knows only a bound or nothing.
   { dg-all-parallel }  */

#include <assert.h>
#include <openacc.h>
#include <stdlib.h>
#include <sys/mman.h>

enum
{
  SIZE = 1024
};

static void __attribute__ ((noipa))
gather (int count, int *to, const int *from, const int *order)
{
#pragma acc parallel loop
  for (int index = 0; index < count; index++)
    to[order[index]] = from[order[index]] + 1;
}

/* The loop's bounds promise more than its test lets through.  */
static void __attribute__ ((noipa))
add_where (int count, int *values, const char *wanted)
{
#pragma acc parallel loop
  for (int index = 0; index < count; index++)
    if (wanted[index])
      values[index] += 1;
}

static int in_data[SIZE];
static char wanted[4 * SIZE];

int
main (void)
{
  int on_stack[SIZE];
  int order[SIZE];
  int *small = calloc (SIZE, sizeof *small);
  int *large = calloc (1000 * SIZE, sizeof *large);
  for (int index = 0; index < SIZE; index++)
    {
      order[index] = index * 7 % SIZE;
      wanted[index] = 1;
    }
  gather (SIZE, on_stack, in_data, order);
  gather (SIZE, small, on_stack, order);
  gather (SIZE, large + 500 * SIZE, small, order);
  gather (SIZE, in_data, large + 500 * SIZE, order);
  assert (in_data[SIZE - 1] == 4 && large[500 * SIZE - 1] == 0);

  /* What follows the array is read-only, and then not there at all.  */
  int *pages = mmap (NULL, 3 << 16, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  int *edge = pages + (1 << 14);
  mprotect (edge, 1 << 16, PROT_NONE);
  mprotect (edge, 4096, PROT_READ);
  add_where (4 * SIZE, edge - SIZE, wanted);
  assert (edge[-1] == 1 && edge[-SIZE] == 1);

  /* What follows the array is another, which is present.  */
  int *next = large + SIZE;
#pragma acc data copyin(next[0:8 * SIZE])
  add_where (SIZE + 9, large, wanted);
  assert (large[SIZE - 1] == 1);

  /* A section that a routine mapped serves its whole array's pointer.  */
  for (int index = 0; index < SIZE; index++)
    wanted[index] = index >= 10 && index < 20;
  acc_copyin (in_data + 10, 10 * sizeof *in_data);
  add_where (SIZE, in_data, wanted);
  acc_copyout (in_data + 10, 10 * sizeof *in_data);
  assert (in_data[9] == 4 && in_data[10] == 5 && in_data[19] == 5);

  /* The same, with no bound at all.  */
  acc_copyin (in_data + 10, 10 * sizeof *in_data);
  for (int index = 0; index < 10; index++)
    order[index] = 19 - index;
  gather (10, in_data, small, order);
  acc_copyout (in_data + 10, 10 * sizeof *in_data);
  assert (in_data[9] == 4 && in_data[10] == 3 && in_data[19] == 3);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
