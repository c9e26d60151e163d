/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An int under a logical operator keeps its value if no update runs.  */

#include <assert.h>

enum
{
  COUNT = 100000,
  WIDTH = 8
};

static int mask[COUNT], values[COUNT][WIDTH];

static int
all_of_masked (int all)
{
#pragma acc kernels /* { dg-parallel } */
  for (int row = 0; row < COUNT; row++)
    if (mask[row])
      all = all && values[row][0] > 0;
  return all;
}

static long
any_in_rows (long any, int width)
{
#pragma acc kernels /* { dg-parallel } */
  for (int row = 0; row < COUNT; row++)
    for (int column = 0; column < width; column++)
      any = any || values[row][column] > 0;
  return any;
}

static double
all_from_real (double all)
{
#pragma acc kernels
  for (int row = 0; row < COUNT; row++) /* { dg-warning "no loop" } */
    if (mask[row])
      all = all != 0 && values[row][0] > 0;
  return all;
}

/* The clause speaks for its own variable alone.  */
static int
all_beside_clause (int all)
{
  int named = 1;
#pragma acc kernels /* { dg-parallel } */
#pragma acc loop reduction(&& : named)
  for (int row = 0; row < COUNT; row++)
    {
      named = named && values[row][1] == 0;
      if (mask[row])
        all = all && values[row][0] > 0;
    }
  assert (named == 1);
  return all;
}

int
main (void)
{
  assert (all_of_masked (5) == 5 && all_of_masked (-1) == -1);
  assert (all_of_masked (1) == 1 && all_of_masked (0) == 0);
  assert (any_in_rows (7, 0) == 7 && any_in_rows (7, WIDTH) == 1);
  assert (any_in_rows (1L << 32, 0) == 1L << 32);
  assert (any_in_rows (0, WIDTH) == 0 && all_from_real (2.5) == 2.5);
  assert (all_beside_clause (5) == 5 && all_beside_clause (1) == 1);

  mask[COUNT / 2] = 1;
  assert (all_of_masked (5) == 0 && all_of_masked (1) == 0);
  values[COUNT / 2][0] = 3;
  assert (all_of_masked (5) == 1 && all_from_real (2.5) == 1);
  assert (any_in_rows (0, WIDTH) == 1);
  return 0;
}
