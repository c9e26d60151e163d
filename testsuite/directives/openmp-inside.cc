/* OpenMP's loop directives mean nothing in a compute construct.  */
/* { dg-options "-fopenmp -Wall -Wextra" } */
/* { dg-all-parallel } */

#include <cassert>

static const int rows = 50, columns = 100;
static int grid[rows][columns];

int
main ()
{
  int row, column, count = 0;
#pragma acc kernels
#pragma omp parallel for simd collapse(2) private(row, column) \
                                                      reduction(+ : count)
  for (row = 0; row < rows; row++)
    for (column = 0; column < columns; column++)
      {
        grid[row][column] = row;
        if (column == 1)
          continue;
        count++;
      }
  assert (count == rows * (columns - 1));

#pragma acc parallel loop
#pragma omp parallel for
  for (int outer = 0; outer < rows; outer++)
#pragma omp simd
    for (column = 0; column < columns; column++)
      grid[outer][column] += column;
  for (row = 0; row < rows; row++)
    for (column = 0; column < columns; column++)
      assert (grid[row][column] == row + column);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
