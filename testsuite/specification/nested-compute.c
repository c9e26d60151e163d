/* A compute construct inside another runs on the thread that meets it, with its
   own private variables.  { dg-all-parallel } */

#include <assert.h>

enum
{
  ROWS = 40,
  COLUMNS = 30
};

int
main (void)
{
  int cells[ROWS][COLUMNS], sums[ROWS], kept[ROWS], total = 0;
#pragma acc parallel loop gang vector copyout(cells, sums, kept) reduction(+ : total)
  for (int row = 0; row < ROWS; row++)
    {
      int sum = 0, step = 1, scratch[2] = { 3, row }, spare = 9;
#pragma acc parallel loop gang num_gangs(4) firstprivate(scratch) reduction(+ : sum) copy(cells[row][0 : COLUMNS]) async(1) wait
      for (int column = 0; column < COLUMNS; column++)
        {
          spare = scratch[1] + column;
          sum += cells[row][column] = spare;
        }
#pragma acc serial private(scratch)
      {
        scratch[0] = step *= 5;
        cells[row][0] = scratch[0];
      }
#pragma acc kernels
      for (int column = 1; column < COLUMNS; column++)
        step += cells[row][column] > 0;
      sums[row] = sum;
      kept[row] = scratch[0] * 1000 + spare * 100 + step;
      total += sum;
    }
  for (int row = 0; row < ROWS; row++)
    {
      assert (sums[row] == row * COLUMNS + COLUMNS * (COLUMNS - 1) / 2);
      assert (cells[row][0] == 5 && kept[row] == 3900 + COLUMNS);
      total -= sums[row];
    }
  return total;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
