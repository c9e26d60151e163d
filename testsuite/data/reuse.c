/* Data that a queued kernel reaches only by a stored pointer outlives it, and a
   constant is not copied back, even in pieces.  */
/* { dg-devices sim nvidia } */

#include <assert.h>

enum
{
  COUNT = 1000,
  SIDE = 64
};

static double first[COUNT], second[COUNT], seen[COUNT];
static const double weights[SIDE][SIDE] = { { 1 }, { 2, 3 } };

static void
check_deletion (void)
{
  struct
  {
    double *values;
  } holder;
  for (int index = 0; index < COUNT; index++)
    first[index] = 1, second[index] = 2;
#pragma acc enter data copyin(first) create(holder, seen)
#pragma acc serial present(first, holder)
  holder.values = first;
#pragma acc parallel loop present(holder, seen) async(1) /* { dg-parallel } */
  for (int index = 0; index < COUNT; index++)
    seen[index] = holder.values[index];
#pragma acc exit data delete(first) async(1)
#pragma acc enter data copyin(second)
#pragma acc exit data copyout(seen) delete(holder) wait
  for (int index = 0; index < COUNT; index++)
    assert (seen[index] == 1);
}

__attribute__ ((noipa)) static double
sum_columns (double (*rows)[SIDE])
{
  double sum = 0;
  /* { dg-parallel .+1 } */
#pragma acc parallel loop copy(rows[0:SIDE][0:2]) reduction(+:sum)
  for (int row = 0; row < SIDE; row++)
    sum += rows[row][0] + rows[row][1];
  return sum;
}

int
main (void)
{
  check_deletion ();
  assert (sum_columns ((double (*)[SIDE])weights) == 6);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
