/* A pointer that moves as a part of its record, or as plain bytes, still leads
   to its data, and comes back as the host's.  So does one that the program has
   not attached, beside others that it has.  */

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum
{
  N = 20
};

struct cell
{
  int count;
  double *values;
};

static struct cell from[N], to[N];

static void
expect_reversed (double added)
{
  for (int index = 0; index < N; index++)
    assert (to[index].values == from[N - 1 - index].values
            && to[index].values[0] == index + added);
  memset (to, 0, sizeof to);
}

int
main (void)
{
  for (int index = 0; index < N; index++)
    from[index] = (struct cell){ 2, calloc (2, sizeof (double)) };

#pragma acc parallel loop
  for (int index = 0; index < N; index++)
    {
      memcpy (&to[index], &from[N - 1 - index], sizeof *to);
      from[N - 1 - index].values[0] = index;
    }
  expect_reversed (0);

#pragma acc serial
  {
    struct cell kept[N];
    memcpy (kept, from, from->count * sizeof from / 2);
    for (int index = 0; index < N; index++)
      to[index] = kept[N - 1 - index];
    for (int index = 0; index < N; index++)
      to[index].values[to[index].count - 2] += 1;
  }
  expect_reversed (1);

  /* The records that get the pointers outlast the copies of their targets.  */
#pragma acc data copy(to)
  for (int turn = 0; turn < 2; turn++)
    {
#pragma acc parallel loop
      for (int index = 0; index < N; index++)
        {
          to[index] = from[N - 1 - index];
          from[N - 1 - index].values[0] += 1;
        }
#pragma acc parallel loop
      for (int index = 0; index < N; index++)
        to[index].values[0] += 1;
    }
  expect_reversed (5);

  double *first = from[0].values;
#pragma acc enter data copyin(from, from[0].values[0:2])
  for (int turn = 0; turn < 2; turn++)
    {
#pragma acc parallel loop
      for (int index = 0; index < N; index++)
        if (from[index].count && from[index].values)
          from[index].values[1] += index + 1;
      /* Attaching a null pointer switches the data off.  */
      from[0].values = NULL;
#pragma acc enter data attach(from[0].values)
    }
  from[0].values = first;
#pragma acc update self(from[0].values[0:2])
  assert (from[0].values[1] == 1 && from[7].values[1] == 16);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
