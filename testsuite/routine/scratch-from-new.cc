// Memory from "new" in a routine serves the parallel loops beside it.

#include <cassert>

#pragma acc routine vector
static double
sum_of_pairs (const double *values, int count)
{
  double *pairs = new double[count / 2], total = 0;
#pragma acc loop vector
  for (int i = 0; i < count / 2; i++)
    pairs[i] = values[2 * i] * values[2 * i + 1];
#pragma acc loop seq
  for (int i = 0; i < count / 2; i++)
    total += pairs[i];
  delete[] pairs;
  return total;
}

int
main (int argc, char **)
{
  const int rows = 3, count = 400 * argc;
  double *table[rows], sums[rows];
  for (int row = 0; row < rows; row++)
    {
      table[row] = new double[count];
      for (int i = 0; i < count; i++)
        table[row][i] = row + 1;
    }
#pragma acc parallel copyin(table[0:rows][0:count]) // { dg-parallel }
  for (int row = 0; row < rows; row++)
    sums[row] = sum_of_pairs (table[row], count);
  for (int row = 0; row < rows; row++)
    assert (sums[row] == count / 2 * (row + 1) * (row + 1));
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
