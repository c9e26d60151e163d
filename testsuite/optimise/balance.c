/* A few rows are far longer than the rest, and a whole block takes each.  What a
   row stores before, in and after its inner loop still happens once.
   { dg-options "-fplugin-arg-accplug-info" } { dg-all-parallel }  */

#include <assert.h>

enum
{
  ROWS = 701,
  LONG = 9000,
  ENTRIES = 6 * LONG + 8 * ROWS
};

static int starts[ROWS + 1], copies[ENTRIES];
static double values[ENTRIES], sums[ROWS], totals[ROWS], counts[ROWS];

static void
run (void)
{
#pragma acc parallel loop
  for (int row = 0; row < ROWS; row++) /* { dg-message "long row" } */
    {
      double sum = 0;
      for (int at = starts[row]; at < starts[row + 1]; at++)
        sum += values[at];
      sums[row] += sum;
    }
#pragma acc parallel loop
  for (int row = 0; row < ROWS; row++) /* { dg-message "long row" } */
    {
      totals[row] = 5;
#pragma acc loop
      for (int at = starts[row]; at < starts[row + 1]; at++)
        copies[at] += row;
    }
#pragma acc parallel loop
  for (int row = 0; row < ROWS; row++) /* { dg-bogus "long row" } */
    {
      counts[row] += 1;
#pragma acc loop
      for (int at = starts[row]; at < starts[row + 1]; at++)
        copies[at] += 1;
    }
}

int
main (void)
{
  for (int row = 0; row < ROWS; row++)
    starts[row + 1]
        = starts[row] + (row % 350 < 2 || row == 77 ? LONG - row : row % 8);
  for (int at = 0; at < ENTRIES; at++)
    values[at] = at % 5;
  run ();
  run ();
  for (int row = 0; row < ROWS; row++)
    {
      double sum = 0;
      for (int at = starts[row]; at < starts[row + 1]; at++)
        {
          sum += values[at];
          assert (copies[at] == 2 * row + 2);
        }
      assert (sums[row] == 2 * sum && totals[row] == 5 && counts[row] == 2);
    }
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
