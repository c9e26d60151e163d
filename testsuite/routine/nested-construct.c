/* A compute construct in a function that another construct calls.  */
/* { dg-all-parallel } */

#include <assert.h>

static float
total (const float *row)
{
  float sum = 0;
#pragma acc parallel loop gang vector reduction(+:sum) copyin(row[0:100])
  for (int index = 0; index < 100; index++)
    sum += row[index];
  return sum;
}

static int
fill (float *row, int first)
{
  int last = 0;
#pragma acc kernels copyout(row[0:100]) copy(last) async
  for (int index = 0; index < 100; index++)
    row[index] = last = first + index;
#pragma acc wait
  return last;
}

int
main (void)
{
  float rows[40][100], totals[40];
#pragma acc parallel loop gang copyout(rows, totals)
  for (int index = 0; index < 40; index++)
    {
      int last = fill (rows[index], index);
      totals[index] = total (rows[index]) + last;
    }
  for (int index = 0; index < 40; index++)
    {
      assert (totals[index] == 101 * index + 5049);
      assert (total (rows[index]) == 100 * index + 4950);
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
